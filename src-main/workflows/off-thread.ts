import type { RunOffThread } from './services'

const lazily =
  <Input, Result>(load: () => Promise<(input: Input) => Result>) =>
  async (input: Input): Promise<Awaited<Result>> =>
    await (
      await load()
    )(input)

/** Work that takes more than a frame. Each task is a pure function of one value that can cross a thread. */
const tasks = {
  readSource: lazily(async () => (await import('./files/read/source')).readSource),
  prepareChapters: lazily(async () => (await import('./files/prepare')).prepareChapters),
  readNotes: lazily(async () => (await import('./files/read/notes')).readNotes),
  findNames: lazily(async () => (await import('./catch-up/names/find')).findNames),
  traitsOf: lazily(async () => (await import('../story/style/traits')).traitsOf),
  writeBook: lazily(async () => (await import('./files/write/file')).writeBook),
}

type Tasks = typeof tasks

declare module './services' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface OffThreadTasks extends Tasks {}
}

/** Runs a task on the calling thread: this is what the worker does. */
export const runTask: RunOffThread = (name, input) => tasks[name](input as never) as never
