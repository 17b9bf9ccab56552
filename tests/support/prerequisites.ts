import { existsSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'

/** Whether a suite must be skipped, which it says. Under CI a missing prerequisite is a failure. */
export function lacks(what, present) {
  if (present) return false
  if (process.env.CI === 'true') throw new Error(`CI needs ${what}`)
  console.warn(`Skipped: this needs ${what}.`)
  return true
}

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
}

export const chromiumPath = () =>
  process.env.FUBI_CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome')

/** A public-domain book from the folder that FUBI_BOOKS names, if there is one. */
export function realBook(file) {
  const path = process.env.FUBI_BOOKS && resolve(process.env.FUBI_BOOKS, file)
  return path && existsSync(path) ? path : undefined
}
