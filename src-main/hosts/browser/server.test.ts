import { once } from 'node:events'
import { get } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { openTestApp } from '@tests/support/app'
import { serveInBrowser } from './server'

async function serve() {
  const fubi = await openTestApp()
  const host = await serveInBrowser(fubi.app, 'out')
  onTestFinished(host.close)
  return { ...fubi, url: new URL(host.url) }
}

test('nothing is served without the token, to a foreign host or origin, or from outside the renderer', async () => {
  const { url, app } = await serve()
  async function status(path, headers) {
    const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response')
    return response.resume().statusCode
  }
  const root = url.pathname
  expect(await status(root)).toBe(200)
  expect([await status('/'), await status(`/${'x'.repeat(32)}/events`)]).toEqual([401, 401])
  expect([
    await status(root, { host: `evil.example:${url.port}` }),
    await status(root, { origin: 'http://evil.example' }),
  ]).toEqual([403, 403])
  expect([await status(`${root}../main/cli.cjs`), await status(`${root}assets/../../main/cli.cjs`)]).toEqual([404, 404])
  expect((await fetch(url)).headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/)
  await expect(serveInBrowser(app, 'out', Number(url.port))).rejects.toThrow(`Port ${url.port} cannot be used`)
})

test('events need the token and the right origin too', async () => {
  const { url } = await serve()
  const refusalOf = async (address, options) => (await once(new WebSocket(address, options), 'error'))[0].message
  expect(await refusalOf(`ws://${url.host}/${'x'.repeat(32)}/events`)).toContain('401')
  expect(await refusalOf(`${url}events`, { origin: 'http://evil.example' })).toContain('403')
})

test('calls are answered, and their changes come as events', async () => {
  const { url } = await serve()
  const socket = new WebSocket(`${url}events`)
  await once(socket, 'open')
  const event = once(socket, 'message')
  const post = (body) => fetch(`${url}call/preferences.set`, { method: 'POST', body })
  expect((await post('{')).status).toBe(400)
  expect(await (await post('{"theme":"night"}')).json()).toEqual({})
  expect(JSON.parse((await event)[0])).toEqual({ type: 'changed', changes: [{ topic: 'preferences' }] })
})
