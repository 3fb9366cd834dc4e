// Runs hosts on an agent that answers at once: one with 20 dispatchers and 200 teammates, and one with rooms.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, dir, firstOutput, start, until } from './rig.mjs';

// Speaks just enough of Claude Code's protocol. It notes when each input came, and where its MCP servers are.
const AGENT = `#!/usr/bin/env node
if (process.argv.includes('--version')) process.exit();
const fs = require('fs');
const servers = fs.readFileSync(process.argv[process.argv.indexOf('--mcp-config') + 1], 'utf8');
if (servers.includes('"room"')) fs.appendFileSync('${dir}/servers', servers + '\\n');
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const now = performance.timeOrigin + performance.now();
  const input = JSON.parse(line);
  if (line.includes('timed')) fs.appendFileSync('${dir}/arrivals', now + '\\n');
  console.log(JSON.stringify({ type: 'result', result: 'ok', user_message_uuids: [input.uuid] }));
});`;

const root = `${dir}/.roomyx/host`;
const lines = (name) => (fs.existsSync(`${dir}/${name}`) ? fs.readFileSync(`${dir}/${name}`, 'utf8').split('\n').slice(0, -1) : []);

/** Starts a new host whose dispatchers are on the agent above, and returns once they all run. */
async function startHost(side, dispatchers, moreAgents = []) {
  for (const left of [root, `${dir}/servers`]) fs.rmSync(left, { recursive: true, force: true });
  fs.mkdirSync(root, { recursive: true });
  fs.writeFileSync(`${dir}/agent.cjs`, AGENT, { mode: 0o755 });
  fs.writeFileSync(`${root}/config.json`, JSON.stringify({
    agents: [{ id: 'quick', provider: 'builtin:claude-code', config: { bin: `${dir}/agent.cjs` } }, ...moreAgents],
    dispatchers: Array.from({ length: dispatchers }, (_, n) => ({ id: `d${n}`, cwd: dir, agentRuntime: 'quick' })),
  }));
  const host = start(side, 'host', 'serve');
  await firstOutput(host);
  await until(() => lines('servers').length === dispatchers);
  return host;
}

async function stop(host) {
  host.kill();
  await once(host, 'exit');
}

/** The resident memory in MB of a host's JVMs, while the seats of its rooms wait for a model that never answers. */
export async function memoryWithRooms(side, rooms) {
  let requests = 0;
  const model = http.createServer(() => requests++).listen(0, '127.0.0.1');
  await once(model, 'listening');
  const config = { model: 'slow', base_url: `http://127.0.0.1:${model.address().port}/v1` };
  const host = await startHost(side, 1, [{ id: 'slow', provider: 'builtin:openai', config }]);
  const { room } = JSON.parse(lines('servers')[0]).mcpServers;
  const call = await connect(room.url, room.headers);
  const seats = ['ann', 'bo', 'cy'].map((id) => ({ id, agent_runtime: 'slow' }));
  for (let n = 0; n < rooms; n++) await call('room_start', { goal: 'Bench', seats });
  await until(() => requests === rooms * seats.length);
  await sleep(2_000);
  const processes = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,comm=']).toString().trim().split('\n').map((row) => row.trim().split(/\s+/));
  const jvms = processes.filter(([pid, parent, , command]) => [pid, parent].includes(`${host.pid}`) && command.endsWith('java'));
  await stop(host);
  model.close().closeAllConnections();
  return jvms.reduce((sum, [, , rss]) => sum + rss / 1024, 0);
}

/** The host's own resident memory in MB, and the times from sending a message until the agent has it, in ms. */
export async function measureHost() {
  const host = await startHost('ours', 20);
  const { url, token } = JSON.parse(fs.readFileSync(`${root}/run/host.json`));
  const operator = await connect(`${url}/operator`, { authorization: `Bearer ${token}` });
  for (const { teammate } of lines('servers').map((line) => JSON.parse(line).mcpServers)) {
    const call = await connect(teammate.url, teammate.headers);
    for (let n = 0; n < 10; n++) await call('spawn', { name_prefix: 'mate', prompt: 'work', intent: 'bench' });
  }
  while (/"pending":[1-9]/.test(JSON.stringify(await operator('status')))) await sleep(500);

  const times = [];
  for (let n = 0; n < 300; n++) {
    const sent = performance.timeOrigin + performance.now();
    await operator('send', { dispatcher: `d${n % 20}`, chat_id: 'main', message_id: `m${n}`, text: 'timed' });
    await until(() => lines('arrivals').length > n);
    times.push(lines('arrivals')[n] - sent);
    await sleep(15);
  }
  const memory = execFileSync('ps', ['-o', 'rss=', '-p', `${host.pid}`]).toString() / 1024;
  await stop(host);
  return { memory, times };
}
