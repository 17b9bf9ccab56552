import { existsSync } from 'node:fs'
import { cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { hashOf } from '../../../src-main/store/ids'
import { lockFolder } from '../../../src-main/store/library'
import { stopServer } from '../../../src-main/store/postgres/server'
import { textSource } from '../books'
import type { BenchWork } from './build'

const sources = import.meta.glob<string>(['../../../migrations/*.sql', '../books.ts', './*.ts'], {
  query: '?raw',
  import: 'default',
  eager: true,
})

const cache = envPaths('fubi-bench', { suffix: '' }).cache
export const built = join(cache, hashOf(textSource + Object.values(sources).join('')).slice(0, 12))
const listIn = (folder: string) => join(folder, 'works.json')

async function build(): Promise<void> {
  await mkdir(cache, { recursive: true })
  console.error(`Building the bench's library, once, in ${built}`)
  const unlock = await lockFolder(cache)
  const folder = join(cache, 'unfinished')
  // A build that was cut short has left its server running.
  await stopServer(folder)
  await rm(folder, { recursive: true, force: true })
  const { buildLibrary } = await import('./build')
  await writeFile(listIn(folder), JSON.stringify(await buildLibrary(folder)))
  await rename(folder, built)
  await unlock()
}

/** Copies the bench's library to a folder. It is built when the migrations or its builder are new, which takes minutes. */
export async function copyLibrary(folder: string): Promise<BenchWork[]> {
  if (!existsSync(built)) await build()
  await cp(built, folder, { recursive: true, dereference: true })
  return JSON.parse(await readFile(listIn(folder), 'utf8')) as BenchWork[]
}
