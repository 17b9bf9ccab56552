// Loaded into one process, which then takes it to be a year ago.
const RealDate = Date
const now = () => RealDate.now() - 365 * 86_400_000
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args) => new target(...(args.length > 0 ? args : [now()])),
  get: (target, name) => (name === 'now' ? now : target[name]),
})
