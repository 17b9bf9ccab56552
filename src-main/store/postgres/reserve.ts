import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { rm, statfs, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

// Postgres needs room to start, and to stop cleanly. A file of no other use holds that room until the disk is full.

const megabyte = 2 ** 20
const reserveMegabytes = 32
const reserveIn = (folder: string) => join(folder, 'reserve')

export async function freeMegabytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder)
  return (bavail * bsize) / megabyte
}

/** Gives the reserve up when the disk is all but full, and makes it again when there is room to spare. */
export async function tendReserve(folder: string): Promise<void> {
  const free = await freeMegabytes(folder)
  const file = reserveIn(folder)
  if (free < reserveMegabytes / 2) await rm(file, { force: true })
  // Zeros would take no room on a disk that compresses.
  else if (free > reserveMegabytes * 3 && !existsSync(file))
    await writeFile(file, Array<Buffer>(reserveMegabytes).fill(randomBytes(megabyte)))
}
