export const write = (path, content) => ['write_file', { path, content }];
export const edit = (path, oldText, newText) => ['edit_file', { path, edits: [{ oldText, newText }] }];
export const issue = (body) => ['add_issue_comment', { owner: 'acme', repo: 'shop', issue_number: 412, body }];
export const ticket = (comment) => ['jira_add_comment', { issue_key: 'OPS-2291', comment }];
export const slack = (text) => ['slack_post_message', { channel_id: 'C04<8 upper>', text }];
export const mail = (subject, body) => ['send_email', { to: ['team@acme.example'], subject, body }];
export const sql = (query) => ['query', { sql: query }];
export const visit = (url) => ['browser_navigate', { url }];
export const shell = (command) => ['run_command', { command }];
