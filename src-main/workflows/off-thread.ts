const lazily =
  <Input, Result>(load: () => Promise<(input: Input) => Result>) =>
  async (input: Input): Promise<Awaited<Result>> =>
    await (
      await load()
    )(input)

/** Work that takes more than a frame. Each task is a pure function of one value that can cross a thread. */
const tasks = {
  readSource: lazily(async () => (await import('./exchange/read/source')).readSource),
  prepareChapters: lazily(async () => (await import('./exchange/prepare')).prepareChapters),
  readNotes: lazily(async () => (await import('./exchange/read/notes')).readNotes),
  findNames: lazily(async () => (await import('./parsing/names/find')).findNames),
  traitsOf: lazily(async () => (await import('../story/style/traits')).traitsOf),
  writeBook: lazily(async () => (await import('./exchange/write/file')).writeBook),
}

export type TaskName = keyof typeof tasks
type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0]
type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>

export type RunOffThread = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  signal?: AbortSignal,
) => Promise<TaskResult<Name>>

/** Runs a task on the calling thread: this is what the worker does. */
export function runTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskResult<Name>> {
  return tasks[name](input as never) as Promise<TaskResult<Name>>
}
