import { open, rename, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'

async function sync(path: string, mode: string): Promise<void> {
  const handle = await open(path, mode)
  await handle.sync().finally(() => handle.close())
}

/** Makes a folder's renames outlast a power cut. Windows, and some network drives, cannot sync a folder. */
export const syncFolder = (folder: string): Promise<void> => sync(folder, 'r').catch(() => undefined)

/** Gives a finished file its name, so that after any crash the name holds the old file or all of the new one. */
export async function putInPlace(finished: string, file: string): Promise<void> {
  await sync(finished, 'r+')
  await rename(finished, file)
  await syncFolder(dirname(file))
}

export async function writeDurably(file: string, text: string): Promise<void> {
  await writeFile(`${file}.new`, text, { mode: 0o600 })
  await putInPlace(`${file}.new`, file)
}
