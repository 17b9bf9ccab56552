import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

/** What each checker says of a faultless chapter. */
export const quietAnswers = {
  continuity: { findings: [] },
  threads: { steps: [], planted: [] },
  style: { findings: [], score: 92 },
  pace: { tension: [2, 3, 5, 4, 7, 4, 6, 9], hook: true, findings: [] },
  extractor: { digest: '本章无事。', entities: [], facts: [] },
}

const taskWords = {
  continuity: '"evidence"',
  threads: '"planted"',
  style: '"score"',
  pace: '"tension"',
  extractor: '"digest"',
}

function agentOf(body, prompt) {
  const named = body.response_format?.json_schema?.name
  return named ?? Object.keys(taskWords).find((agent) => prompt.includes(taskWords[agent])) ?? 'writer'
}

/** One response, with the means to send it well or badly. */
class Reply {
  constructor(response) {
    this.response = response
  }

  event(data) {
    if (!this.response.headersSent) this.response.writeHead(200, { 'content-type': 'text/event-stream' })
    return new Promise((resolve) => this.response.write(`data: ${JSON.stringify(data)}\n\n`, resolve))
  }

  delta(delta, finish_reason = null) {
    return this.event({ model: 'scripted-1', choices: [{ index: 0, delta, finish_reason }] })
  }

  async text(text, { size = 40, pauseMs = 0 } = {}) {
    for (let at = 0; at < text.length; at += size) {
      await this.delta({ content: text.slice(at, at + size) })
      if (pauseMs) await sleep(pauseMs)
    }
  }

  async finish(reason = 'stop') {
    await this.delta({}, reason)
    const usage = { prompt_tokens: 1200, completion_tokens: 300, prompt_tokens_details: { cached_tokens: 1024 } }
    await this.event({ choices: [], usage })
    this.response.end('data: [DONE]\n\n')
  }

  async say(answer) {
    await this.text(typeof answer === 'string' ? answer : JSON.stringify(answer))
    await this.finish()
  }

  error(status, error, headers = {}) {
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify({ error }))
  }

  async cut() {
    await sleep(30)
    this.response.destroy()
  }
}

/**
 * An OpenAI-compatible server on loopback. `script` maps an agent to its answer: text, an object to send as JSON, a
 * function of the `Reply` and the request, or a list of those for one request after another (the last one repeats).
 */
export async function startProvider(script = {}) {
  const provider = { script: { writer: '灯灭了。', ...quietAnswers, ...script }, requests: [] }
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming)
    const prompt = body.messages.map(({ content }) => content).join('\n\n')
    const request = { agent: agentOf(body, prompt), body, prompt, headers: incoming.headers, path: incoming.url }
    provider.requests.push(request)
    const planned = provider.script[request.agent]
    const answer = Array.isArray(planned) ? (planned.length > 1 ? planned.shift() : planned[0]) : planned
    const reply = new Reply(response)
    await (typeof answer === 'function' ? answer(reply, request) : reply.say(answer))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return Object.assign(provider, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    agents: () => provider.requests.map(({ agent }) => agent).sort(),
    close() {
      server.close()
      server.closeAllConnections()
    },
  })
}
