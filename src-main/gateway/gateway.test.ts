import { gunzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openSample } from '@tests/support/app'
import { quietAnswers } from '@tests/support/provider'
import { withoutThinking } from './thinking'

const half = '灯还亮着，'
const thenDo = (end) => (reply) => reply.text(half).then(() => end(reply))

describe('a draft', () => {
  test.each([
    ['a cut socket', thenDo((reply) => reply.cut()), 'stream_cut', half, 1],
    ['a clean close with no finish reason', thenDo((reply) => reply.response.end()), 'stream_cut', half, 1],
    ['the output limit', thenDo((reply) => reply.finish('length')), 'length', half, 1],
    ['a content filter', thenDo((reply) => reply.finish('content_filter')), 'refused', half, 1],
    ['an unknown finish reason', thenDo((reply) => reply.finish('aborted')), 'stream_cut', half, 1],
    [
      'an error inside the stream',
      thenDo((reply) => reply.event({ error: { message: 'overloaded' } })),
      'provider_down',
      half,
      1,
    ],
    ['silence', thenDo(() => undefined), 'timeout', half, 1],
    ['a refusal', (reply) => reply.delta({ refusal: 'No.' }).then(() => reply.finish()), 'refused', '', 1],
    ['a bad key', (reply) => reply.error(401, { message: 'no' }), 'bad_key', '', 1],
    ['no credit, as 429', (reply) => reply.error(429, { code: 'insufficient_quota' }), 'no_credit', '', 1],
    ['no credit, as 402', (reply) => reply.error(402, { message: 'pay' }), 'no_credit', '', 1],
    [
      'a prompt that is too long',
      (reply) => reply.error(400, { type: 'exceed_context_size_error' }),
      'prompt_too_large',
      '',
      1,
    ],
    [
      'a long Retry-After',
      (reply) => reply.error(429, { message: 'slow' }, { 'retry-after': '3600' }),
      'rate_limited',
      '',
      1,
    ],
    ['a failing server', (reply) => reply.error(500, { message: 'oops' }), 'provider_down', '', 3],
    [
      'a web page',
      (reply) => reply.response.writeHead(200, { 'content-type': 'text/html' }).end('<p>hi'),
      'not_an_api',
      '',
      1,
    ],
    ['an empty reply', '', 'bad_output', '', 3],
  ])('that meets %s is incomplete, keeps its text and cannot be accepted', async (_, writer, code, text, requests) => {
    const { call, sql, ref, provider } = await openSample(
      { writer },
      { timing: { backoffMs: 5, idleLimitMs: code === 'timeout' ? 700 : 9000 } },
    )
    const draft = await call('drafts.write', ref)
    expect(draft).toMatchObject({ state: 'incomplete', text, failure: { code } })
    await expect(
      call('review.accept', { ...ref, candidateId: draft.id, commandId: 'c', anyway: true }),
    ).rejects.toMatchObject({ code: 'draft_incomplete' })
    expect(provider.requests).toHaveLength(requests)
    expect(await sql(`SELECT failure ->> 'code' AS code FROM call_ends`)).toEqual(Array(requests).fill({ code }))
  })

  test('waits as long as Retry-After says', async () => {
    const limited = (reply) => reply.error(429, { message: 'slow' }, { 'retry-after': '0.3' })
    const { call, ref, sql } = await openSample({ writer: [limited, '好了。'] })
    expect(await call('drafts.write', ref)).toMatchObject({ state: 'draft', text: '好了。' })
    const [first, second] = await sql('SELECT started_at FROM calls ORDER BY id')
    expect(second.started_at - first.started_at).toBeGreaterThanOrEqual(300)
  })

  test('holds no reasoning and no broken character, while the ledger holds the whole exchange', async () => {
    const writer = async (reply) => {
      await reply.delta({ reasoning_content: '先想想。' })
      await reply.text('<think>再想想。</think>\n\n𠮷祥来了。', { size: 1 })
      await reply.finish()
    }
    const { call, sql, ref, events, provider } = await openSample({ writer })
    expect((await call('drafts.write', ref)).text).toBe('𠮷祥来了。')
    expect(events.map(({ text }) => text).join('')).toBe('𠮷祥来了。')

    const texts = new Map(
      (await sql('SELECT * FROM ledger_texts')).map(({ hash, gzipped }) => [hash, gunzipSync(gzipped).toString()]),
    )
    const [row] = await sql(
      'SELECT * FROM calls JOIN call_ends ON call_id = id JOIN frozen_contexts USING (run_id) JOIN run_ends USING (run_id)',
    )
    expect(row).toMatchObject({
      agent: 'writer',
      requested_model: 'scripted',
      actual_model: 'scripted-1',
      state: 'completed',
    })
    expect(row).toMatchObject({ input_tokens: 1200, cached_tokens: 1024, output_tokens: 300 })
    expect(row.prompt.turns.flatMap(({ parts }) => parts.map((hash) => texts.get(hash))).join('\n\n')).toBe(
      provider.requests[0].prompt,
    )
    expect(texts.get(row.reply_hash)).toContain('先想想。')
    expect(JSON.parse(texts.get(row.hash)).items).toContainEqual(
      expect.objectContaining({ label: '顾禾', reason: 'named' }),
    )
  })

  test('falls back before its first word, never after it, and only to the chain', async () => {
    const down = (reply) => reply.error(401, { message: 'no' })
    const { call, ref, addProvider } = await openSample({ writer: [down, thenDo((reply) => reply.cut())] })
    const outside = await addProvider({}, { name: 'Outside' })
    const spare = await addProvider({ writer: '备用写的。' }, { name: 'Spare', fallback: true })
    expect(await call('drafts.write', ref)).toMatchObject({ state: 'draft', text: '备用写的。' })
    expect(await call('drafts.write', ref)).toMatchObject({ state: 'incomplete', text: half })
    expect([spare.requests.length, outside.requests.length]).toEqual([1, 0])
  })
})

test('text without its thinking only ever grows', () => {
  const replies = fc
    .array(fc.constantFrom('<think>', '</think>', '<', 'th', '字', ' ', '\n'))
    .map((parts) => parts.join(''))
  const grows = (reply) =>
    [...reply].every((_, at) => withoutThinking(reply.slice(0, at + 1)).startsWith(withoutThinking(reply.slice(0, at))))
  fc.assert(fc.property(replies, grows), { seed: 3 })
})

describe('structured output', () => {
  async function checkStyle(style) {
    const fubi = await openSample({ style })
    await fubi.type(fubi.ref, '灯还亮着。')
    const check = async () => (await fubi.call('review.check', { ...fubi.ref, only: 'style' })).reviews[0]
    return { ...fubi, check, review: await check() }
  }

  test('is read through a fence and slips of syntax', async () => {
    const { review, provider } = await checkStyle('Here:\n```json\n{findings: [], "score": 77,}\n```')
    expect([review.summary.score, provider.requests.length]).toEqual([77, 1])
  })

  test('that is wrong is asked for again with the reason, twice at most', async () => {
    const { review, provider } = await checkStyle({ findings: [], score: 'high' })
    expect(review).toMatchObject({ state: 'failed', failure: { code: 'bad_output' } })
    expect(provider.requests.map(({ body }) => body.messages.length)).toEqual([2, 4, 4])
    expect(provider.requests[1].body.messages[3].content).toContain('score')
  })

  test('that was cut at the limit is never repaired into a result', async () => {
    const { review } = await checkStyle((reply) =>
      reply.text('{"score": 90, "findings": []}').then(() => reply.finish('length')),
    )
    expect(review.failure.code).toBe('length')
  })

  test('steps down from a schema to JSON mode to the prompt, and remembers', async () => {
    const plainOnly = (reply, { body }) =>
      body.response_format
        ? reply.error(400, { message: 'response_format is unavailable' })
        : reply.say(quietAnswers.style)
    const { review, provider, check } = await checkStyle(plainOnly)
    await check()
    expect(review.state).toBe('done')
    expect(provider.requests.map(({ body }) => body.response_format?.type)).toEqual([
      'json_schema',
      'json_object',
      undefined,
      undefined,
    ])
  })
})

describe('keys', () => {
  test('a key goes to its provider alone, and is stored nowhere even when it is echoed', async () => {
    onTestFinished(vi.unstubAllEnvs)
    vi.stubEnv('MY_KEY', 'sk-secret-1')
    vi.stubEnv('OPENAI_ORG_ID', 'org-leak')
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-extra: leak')
    const { call, ref, addProvider, dump } = await openSample()
    const echo = (reply, { headers }) => reply.error(401, { message: `Bad key: ${headers.authorization}` })
    const provider = await addProvider({ writer: echo }, { key: { source: 'env', variable: 'MY_KEY' } })
    expect((await call('drafts.write', ref)).failure.message).toContain('Bearer [key]')
    expect(provider.requests[0].headers.authorization).toBe('Bearer sk-secret-1')
    expect(JSON.stringify(provider.requests[0].headers)).not.toContain('leak')
    expect(JSON.stringify(await dump())).not.toContain('sk-secret-1')

    vi.stubEnv('MY_KEY', '')
    expect((await call('drafts.write', ref)).failure).toMatchObject({ code: 'key_missing', message: /MY_KEY/ })
  })

  test('a key does not follow its provider to another server, nor a redirect', async () => {
    const { call, addProvider } = await openSample()
    const other = await addProvider({}, { name: 'Other' })
    const redirect = (reply) => reply.response.writeHead(307, { location: `${other.url}/chat/completions` }).end()
    const { id: providerId } = await addProvider({ writer: redirect }, { key: { source: 'session', secret: 'sk-1' } })
    await expect(call('providers.test', { providerId })).rejects.toMatchObject({ code: 'provider_down' })
    await call('providers.update', { providerId, name: 'Moved', url: other.url, model: 'm' })
    await call('providers.test', { providerId })
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined])
  })
})

test('each tier has its own chain, which follows its providers', async () => {
  const { call, ref, provider, addProvider, type } = await openSample({})
  const cheap = await addProvider({}, { name: 'Cheap' })
  await expect(addProvider({}, { name: 'Cheap' })).rejects.toMatchObject({ code: 'name_taken' })
  await call('providers.setChain', { tier: 'light', chain: [{ providerId: cheap.id, model: 'mini' }] })
  await type(ref, '灯还亮着。')
  await call('review.check', ref)
  expect([provider.agents(), cheap.agents()]).toEqual([
    ['continuity', 'extractor', 'threads'],
    ['pace', 'style'],
  ])

  await call('providers.remove', { providerId: provider.id })
  expect((await call('providers.list')).chains).toEqual({
    writer: [],
    analyst: [],
    light: [{ providerId: cheap.id, model: 'mini' }],
  })
  await expect(call('drafts.write', ref)).rejects.toMatchObject({ code: 'no_provider' })
})
