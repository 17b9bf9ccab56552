#!/usr/bin/env node
import { join } from 'node:path'
import { platformOf } from '../platform'
import { runCli } from './program'

const buildFolder = join(__dirname, '..')

// A reader such as `head` may leave early; the library must still be closed.
process.stdout.on('error', () => undefined)

void runCli(process.argv.slice(2), {
  buildFolder,
  platform: (library) => platformOf(buildFolder, library),
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  interrupted: () =>
    new Promise((resolve) => {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve)
    }),
  openInBrowser: async (url) => (await import('open')).default(url),
}).then((code) => (process.exitCode = code))
