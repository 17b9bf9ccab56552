import { setTimeout as sleep } from 'node:timers/promises'
import { expect, vi } from 'vitest'
import { base64 } from './app'
import { answers, paragraphs } from './fourth-chapter'

// Each activity is prepared on a running Fubi. `run` is what the kill lands in, within `spanMs` or else within the time
// that it was measured to take. `check` then gets whether `run` had been answered, and when the kill came.

const chapterCount = 40
const book = Array.from({ length: chapterCount }, (_, at) => {
  const lines = Array.from({ length: 60 }, (_, line) => `${at}之${line}：${paragraphs[line % paragraphs.length]}`)
  return `第${at + 1}章 其${at + 1}\n${lines.join('\n')}`
}).join('\n')

const importBook = (call, to = book.length) =>
  call('import.text', { fileName: '长篇.txt', base64: base64(book.slice(0, to)) })

/** Text that arrives a character at a time, and how much of it, in time, a kill took. */
class Trickle {
  text = ''
  times = []

  async feed(send, going) {
    while (going()) {
      const next = String.fromCharCode(0x4e00 + this.text.length)
      this.text += next
      await send(next)
      this.times.push(performance.now())
      await sleep(25)
    }
  }

  lostMs(stored, killedAt) {
    expect(this.text.slice(0, stored.length)).toBe(stored)
    return Math.max(0, killedAt - (this.times[stored.length] ?? killedAt))
  }
}

/** Checks that the works which a round added are whole, and at most one. */
async function allOrNothing({ call, workId }, answered, chapters) {
  const added = (await call('works.list')).filter(({ id }) => id !== workId)
  expect(added.map((work) => work.chapters)).toEqual(answered || added.length > 0 ? [chapters] : [])
}

const newChapter = async ({ call, workId }) => ({ workId, chapterId: (await call('chapters.create', { workId })).id })

export const activities = {
  async typing(scene) {
    const ref = await newChapter(scene)
    await scene.call('preferences.set', { place: ref })
    const page = await scene.openPage()
    await page.locator('.ProseMirror').click()
    const typed = new Trickle()
    return {
      spanMs: 2000,
      run: (going) => typed.feed((key) => page.keyboard.insertText(key), going),
      closeWindow: () => page.close(),
      async check({ killedAt, appLived }) {
        const stored = async () => (await scene.call('chapters.text', ref)).plain
        if (appLived) await vi.waitFor(async () => expect(await stored()).toBe(typed.text), 15_000)
        await page.close()
        return typed.lostMs(await stored(), killedAt)
      },
    }
  },

  async streaming(scene) {
    const ref = await newChapter(scene)
    const sent = new Trickle()
    return {
      spanMs: 2000,
      run(going) {
        scene.provider.script.writer = (reply) =>
          sent.feed((text) => reply.text(text), going).then(() => reply.finish())
        return scene.call('drafts.write', ref)
      },
      async check({ killedAt, appLived }) {
        const [{ state, text } = { text: '' }] = await scene.call('candidates.list', ref)
        expect(state).not.toBe('streaming')
        if (appLived) expect(text).toBe(sent.text)
        return sent.lostMs(text, killedAt)
      },
    }
  },

  async accept(scene) {
    const { call, provider, workId } = scene
    const ref = await newChapter(scene)
    Object.assign(provider.script, answers, { continuity: { findings: [] } })
    const subject = { ...ref, candidateId: (await call('drafts.write', ref)).id }
    await call('review.check', subject)
    const run = () => call('review.accept', { ...subject, commandId: subject.candidateId })
    const outcome = async () => [
      (await call('candidates.list', ref))[0].state === 'accepted',
      (await call('chapters.text', ref)).plain === paragraphs.join('\n'),
      (await call('chapters.list', { workId })).at(-1).status === 'accepted',
      (await call('versions.list', ref)).length === 1,
    ]
    return {
      run,
      async check({ answered }) {
        const parts = await outcome()
        expect(parts).toEqual(parts.map(() => answered || parts[0]))
        await run()
        expect(await outcome()).not.toContain(false)
      },
    }
  },

  import: async (scene) => ({
    run: () => importBook(scene.call),
    check: ({ answered }) => allOrNothing(scene, answered, chapterCount),
  }),

  async parse({ call, provider }) {
    const chapters = 12
    const workId = (await importBook(call, book.indexOf(`第${chapters + 1}章`) - 1)).work.id
    provider.script.parser = { digest: '本章无事。', entities: [], facts: [] }
    provider.requests.length = 0
    const finish = ({ jobId }) => call('jobs.wait', { jobId })
    return {
      run: () => call('parse.start', { workId }).then(finish),
      async check() {
        const [job] = await call('jobs.list', { workId, kind: 'parse' })
        if (job) await call('jobs.resume', { jobId: job.id })
        await finish(job ? { jobId: job.id } : await call('parse.start', { workId }))
        expect((await call('catchUp.status', { workId })).unread).toBe(0)
        const { callsAtOnce } = (await call('providers.list')).providers[0]
        expect(provider.requests.length, 'only calls that were under way are made again').toBeLessThanOrEqual(
          chapters + callsAtOnce,
        )
      },
    }
  },

  async backup({ call }) {
    const listed = async () => (await call('backups.status')).backups.filter(({ reason }) => reason === 'manual')
    const before = (await listed()).length
    return {
      run: () => call('backups.create'),
      async check({ answered }) {
        const backups = await listed()
        if (answered) expect(backups).toHaveLength(before + 1)
        if (backups[0]) await call('backups.inspect', { file: backups[0].file })
      },
    }
  },

  async restore(scene) {
    const { call, workId } = scene
    const { file, works } = await call('backups.create', { workId })
    return {
      run: () => call('backups.restore', { file }),
      check: ({ answered }) => allOrNothing(scene, answered, works[0].chapters),
    }
  },
}
