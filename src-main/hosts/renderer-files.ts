import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { lookup } from 'mrmime'

export const securityHeaders = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

/** One of the built renderer's files, by its path in the page's address. Nothing else can be named. */
export async function rendererFile(buildFolder: string, path: string): Promise<Response> {
  const name = path || 'index.html'
  const allowed = /^(index\.html|assets\/\w[\w.-]*)$/.test(name)
  const body = allowed && (await readFile(join(buildFolder, 'renderer', name)).catch(() => null))
  if (!body) return new Response('Not found', { status: 404, headers: securityHeaders })
  return new Response(body, {
    headers: { ...securityHeaders, 'content-type': lookup(name) ?? 'application/octet-stream' },
  })
}
