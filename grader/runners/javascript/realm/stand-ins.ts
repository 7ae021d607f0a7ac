// An empty realm lacks these. Node's `inspect` looks for them, and needs nothing that they do.
Object.assign(globalThis, { Atomics: {}, FinalizationRegistry: class {}, URL: class {} });
