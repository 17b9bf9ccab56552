/** Work that takes more than a frame. Each task is a pure function of one value that can cross a thread. */
const tasks = {
  readManuscript: async (base64: string) => (await import('./exchange/read-manuscript')).readManuscript(base64),
}

export type TaskName = keyof typeof tasks
type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0]
type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>

export type RunOffThread = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  signal: AbortSignal,
) => Promise<TaskResult<Name>>

/** Runs a task on the calling thread: this is what the worker does. */
export function runTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskResult<Name>> {
  return tasks[name](input) as Promise<TaskResult<Name>>
}
