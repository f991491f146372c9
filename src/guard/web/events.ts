import { ROOT } from '../../json/document.ts';
import { documentOf } from '../../json/reader.ts';
import type { CallEvent, Subject } from '../events.ts';

export interface WebRequest {
  readonly url: string;
}

export interface WebResponse {
  readonly url: string;
}

/** The event of a plain GET, which is what `scan --as url` judges. */
export function urlEvent(url: string, subject: Subject): CallEvent {
  return { kind: 'call', subject, document: documentOf({ url }), arguments: ROOT, isAction: true };
}
