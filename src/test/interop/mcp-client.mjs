// Calls every tool of a room server with the official TypeScript client.
// The room has the participants ann and bo, and one message: a pitch by ann.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const client = new Client({ name: 'interop', version: '1' });
await client.connect(new StreamableHTTPClientTransport(new URL(process.argv[2])));
const called = new Set();

async function call(name, args = {}) {
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, result.content[0].text);
  called.add(name);
  return JSON.parse(result.content[0].text);
}

assert.equal((await call('room.get_state')).last_seq, 1);
assert.equal((await call('room.get_transcript', { since_seq: 0 })).messages[0].kind, 'pitch');
assert.equal((await call('room.get_agent_detail', { agent_id: 'ann' })).lastSeenSeq, 1);
assert.equal((await call('room.get_delta_for', { agent_id: 'bo' })).next_seq, 1);
assert.equal((await call('room.wait', { since_seq: 1, timeout_ms: 10 })).timed_out, true);
assert.equal((await call('room.get_verdict')).candidates[0].status, 'unscored');
const { id } = await call('room.post_owner_command', { kind: 'veto', body: 'no', target_seq: 1 });
const pending = await call('room.get_pending_owner_commands');
assert.equal(pending[0].id, id);
assert.deepEqual(JSON.parse((await client.readResource({ uri: 'room://owner-queue' })).contents[0].text), pending);
assert.deepEqual(await call('room.ack_owner_command', { id }), { acked: true, id });

assert.deepEqual((await client.listTools()).tools.map((tool) => tool.name).sort(), [...called].sort());
await client.close();
console.log(`called ${called.size} tools`);
