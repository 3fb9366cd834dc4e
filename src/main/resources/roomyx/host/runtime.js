// The world of a workflow's script. The host calls roomyxStep once for each message that it has for the script.
(() => {
  const MAX_ENTRIES = 4096;
  const MAX_AGENTS = 1000;
  const MAX_NOTES_A_STEP = 1000;
  const { parse, stringify } = JSON;
  const invoke = globalThis.java_invoke;
  const AsyncFunction = (async () => {}).constructor;
  const exchange = (text) => parse(invoke('host', 'exchange', stringify([text])));
  const emit = (message) => exchange(stringify(message));

  const waiting = new Map();
  let calls = 0;
  let notes = 0;
  let currentPhase;
  let start;

  // The function's own heading takes two lines before the script's first.
  function describe(error) {
    const line = /<input>:(\d+)/.exec(error?.stack ?? '');
    const text = error === null ? 'The script ran out of memory, or threw null.' : `${error}`;
    return text.slice(0, 2000) + (line ? ` (line ${line[1] - 2})` : '');
  }

  function note(type, text) {
    if (++notes <= MAX_NOTES_A_STEP) emit({ type, text: `${text}`.slice(0, 500) });
  }

  function entries(list, name) {
    if (!Array.isArray(list) || list.length > MAX_ENTRIES) throw new TypeError(`${name} takes an array of at most ${MAX_ENTRIES} entries`);
    return list;
  }

  const orNull = (work) => Promise.resolve().then(work).catch(() => null);

  const api = {
    agent(prompt, options = {}) {
      if (typeof prompt !== 'string' || prompt.length > 40000) throw new TypeError('agent takes a prompt: a string of at most 20,000 characters');
      const { label, phase = currentPhase, agentType, intent, identity, schema, directory } = options;
      const id = ++calls;
      const call = stringify({ type: 'agent', id, prompt, label, phase, agentType, intent, identity, schema, directory });
      if (call.length > 100000) throw new TypeError('the options of agent are too large');
      // The host fails the run at the first call past its limit, and needs to hear of no more.
      if (id <= MAX_AGENTS + 1) exchange(call);
      return new Promise((resolve) => waiting.set(id, resolve));
    },
    parallel: (functions) => Promise.all(entries(functions, 'parallel').map(orNull)),
    pipeline: (items, ...stages) => Promise.all(entries(items, 'pipeline').map((item, index) => orNull(async () => {
      let previous = item;
      for (const stage of stages) {
        previous = await stage(previous, item, index);
        if (previous === null) break;
      }
      return previous;
    }))),
    phase(title) {
      currentPhase = `${title}`.slice(0, 200);
      note('phase', title);
    },
    log: (text) => note('log', text),
  };

  const handlers = {
    load({ source, args }) {
      const script = new AsyncFunction(source);
      Object.assign(globalThis, api, { args });
      start = () => script().then((value) => emit({ type: 'done', text: typeof value === 'string' ? value : stringify(value ?? null) }));
    },
    start: () => start(),
    result({ id, value }) {
      waiting.get(id)(value);
      waiting.delete(id);
    },
  };

  Object.defineProperty(globalThis, 'roomyxStep', {
    value() {
      notes = 0;
      const message = parse(exchange(''));
      (async () => handlers[message.type](message))().catch((error) => emit({ type: 'failed', text: describe(error) }));
    },
  });

  for (const name of ['java_invoke', 'Javy', 'plugin', 'console', 'Date', 'performance', 'queueMicrotask']) delete globalThis[name];
  Math.random = () => {
    throw new Error('a workflow has no randomness');
  };
})();
