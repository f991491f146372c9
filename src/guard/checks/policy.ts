import type { Config } from '../../config/schema.ts';
import { AGENTS, type Case } from '../../policy/conditions.ts';
import { describe, describeRequest } from '../../policy/describe.ts';
import type { Intent } from '../../policy/intent.ts';
import { Policy } from '../../policy/policy.ts';
import { DEFAULT_RULE, policiesOf, ruleIdsOf } from '../../policy/rules.ts';
import { Attachment } from '../attachment.ts';
import type { CallEvent, ReplyEvent, Subject } from '../events.ts';
import type { Finding } from '../findings.ts';
import type { History } from '../history.ts';
import type { Check, CheckContext } from './check.ts';

const ACTIONS = { deny: 'block', ask: 'ask', watch: 'warn' } as const;

const policies = new WeakMap<Config, Policy>();
const intents = new Attachment<CallEvent, Intent>();
/** Kept only while some rule is about replies. */
const openCalls = new Attachment<Subject, CallEvent>();

/** What a call would do. It is worked out once, however many checks ask. */
export function intentOf(event: CallEvent, history: History): Intent {
  const { subject, document, arguments: args, cwd, web } = event;
  const intent =
    intents.get(event) ??
    (web
      ? describeRequest(web.url, web.method)
      : describe({
          tool: subject.tool,
          document,
          arguments: args,
          cwd,
          served: subject.served,
          annotations: history.annotationsOf(subject),
        }));
  intents.set(event, intent);
  return intent;
}

/** What a call would do, and what came back, against the profile and the user's policies. */
export const checkPolicy: Check = (event, { config, history }) => {
  if (event.kind === 'tools' || (event.kind === 'call' ? !event.isAction : event.instructs)) return [];
  const policy = policyOf(config);
  if (event.kind === 'reply' && !policy.judgesReplies) return [];
  if (event.kind === 'call' && policy.judgesReplies) openCalls.set(event.subject, event);

  return policy.judge(caseOf(event, history)).map(
    ({ rule, decision, message, evidence }): Finding => ({
      rule,
      title: message,
      confidence: 'certain',
      via: [],
      action: ACTIONS[decision],
      evidence,
    }),
  );
};

/** Whether the policy would deny or hold a call, if it did only what `intent` says. */
export function policyStops(event: CallEvent, intent: Intent, { config, history }: CheckContext): boolean {
  const objections = policyOf(config).judge({ ...caseOf(event, history), intent });
  return objections.some(({ decision }) => decision !== 'watch');
}

function policyOf(config: Config): Policy {
  if (!policies.has(config)) policies.set(config, new Policy(config));
  return policies.get(config) as Policy;
}

function caseOf(event: CallEvent | ReplyEvent, history: History): Case {
  const { server, tool } = event.subject;
  const call = event.kind === 'call' ? event : (event.call ?? openCalls.get(event.subject));
  const bare = () => (event.web ? describeRequest(event.web.url) : describe({ tool }));
  return {
    server,
    tool,
    agent: server === AGENTS.hook || call?.asker ? AGENTS.hook : AGENTS.proxy,
    intent: call ? intentOf(call, history) : bare(),
    document: event.web ? undefined : call?.document,
    arguments: call?.arguments,
    reply: event.kind === 'reply' ? event.document.text : undefined,
    countCalls: (milliseconds, counts) => history.countCalls(milliseconds, counts),
  };
}

/** The ids that exceptions can name. */
export function policyRules(config: Config): string[] {
  return [...policiesOf(config).flatMap(ruleIdsOf), DEFAULT_RULE].filter((id) => id !== undefined);
}
