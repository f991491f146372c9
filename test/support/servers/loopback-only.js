// A preload for programs that listen on every interface. It binds them to 127.0.0.1, and says which port they got.
import { Server } from 'node:net';

// Passing a host to listen() would put off the binding, and these programs read their port straight away.
const { _listen2: bind } = Server.prototype;
if (!bind) throw new Error('this version of Node binds servers in another way');
Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  bind.call(this, '127.0.0.1', port, 4, ...rest);
  if (process.env.SAY_PORT) console.error(`port ${this.address().port}`);
};
