import type { Config } from '../../config/schema.ts';
import type { Model } from '../../scan/model/model.ts';
import type { Scanner } from '../../scan/scanner.ts';
import type { Store } from '../../store/store.ts';
import type { CleanDefinitions } from '../clean-definitions.ts';
import type { ContentEvent } from '../events.ts';
import type { IsExcepted } from '../exceptions.ts';
import type { Finding } from '../findings.ts';
import type { Tracker } from '../flows/tracker.ts';
import type { HandBacks } from '../hand-backs.ts';
import type { History } from '../history.ts';
import type { Redactor } from '../redactor.ts';
import type { Tags } from '../tags.ts';

export interface CheckContext {
  readonly config: Config;
  readonly scanner: Scanner;
  readonly model: Model;
  readonly tags: Tags;
  readonly handBacks: HandBacks;
  /** Missing where there is no store. */
  readonly flows: Tracker | undefined;
  readonly history: History;
  readonly redactor: Redactor;
  readonly cleanDefinitions: CleanDefinitions;
  readonly isExcepted: IsExcepted;
  readonly store: Store | undefined;
}

/** Looks at one event and says what it found. Exceptions, mode and the verdict are the guard's. */
export type Check = (event: ContentEvent, context: CheckContext) => Finding[];
