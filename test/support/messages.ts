export const request = (id, method, params) => ({ jsonrpc: '2.0', id, method, params });
export const notification = (method, params) => ({ jsonrpc: '2.0', method, params });
export const result = (id, value = {}) => ({ jsonrpc: '2.0', id, result: value });

export const call = (id, name = 'search', args = {}) => request(id, 'tools/call', { name, arguments: args });
export const reply = (id, text = 'ok') => result(id, { content: [{ type: 'text', text }] });
export const cancel = (requestId) => notification('notifications/cancelled', { requestId });

/** A string stands for itself, so that a test can write what JSON.stringify would not. */
export const lineOf = (message) => `${typeof message === 'string' ? message : JSON.stringify(message)}\n`;
