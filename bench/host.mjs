// Runs a host of 20 dispatchers on an agent that answers at once, and has them start 200 teammates.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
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

const lines = (name) => (fs.existsSync(`${dir}/${name}`) ? fs.readFileSync(`${dir}/${name}`, 'utf8').split('\n').slice(0, -1) : []);

/** The host's own resident memory in MB, and the times from sending a message until the agent has it, in ms. */
export async function measureHost() {
  const root = `${dir}/.roomyx/host`;
  fs.mkdirSync(root, { recursive: true });
  fs.writeFileSync(`${dir}/agent.cjs`, AGENT, { mode: 0o755 });
  fs.writeFileSync(`${root}/config.json`, JSON.stringify({
    agents: [{ id: 'quick', provider: 'builtin:claude-code', config: { bin: `${dir}/agent.cjs` } }],
    dispatchers: Array.from({ length: 20 }, (_, n) => ({ id: `d${n}`, cwd: dir, agentRuntime: 'quick' })),
  }));
  const host = start('ours', 'host', 'serve');
  await firstOutput(host);
  const { url, token } = JSON.parse(fs.readFileSync(`${root}/run/host.json`));
  const operator = await connect(`${url}/operator`, { authorization: `Bearer ${token}` });
  await until(() => lines('servers').length === 20);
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
  host.kill();
  await once(host, 'exit');
  return { memory, times };
}
