import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { afterEach, expect, vi } from 'vitest'

// Runs before every core test file. Each answer of a cache is compared with a fresh read, and a test in which they
// differed fails.

const wrong = []
afterEach(() => expect(wrong.splice(0), 'caches that disagreed with the database').toEqual([]))

/** A session in which no cache holds anything yet. */
const coldSession = ({ db }) => ({ db, uncommitted: [], store: { cold: true, subscribe: () => undefined } })

/** Facts are kept in no order, and the index of a text lies wherever there was room. */
const essence = (value) => (Array.isArray(value) ? value.toSorted((a, b) => a.seq - b.seq) : (value?.text ?? value))
/** Beside `byChapter`, an index of mentions remembers where names once were. */
const comparable = (value, keys) => (keys ? keys.map((key) => essence(value.get(key))) : (value?.byChapter ?? value))

function checking(makeCache) {
  return (topics, ...rest) => {
    const read = makeCache(topics, ...rest)
    // With no topics it holds nothing from the database.
    if (topics.length === 0) return read
    const madeAt = new Error().stack.split('\n')[2].trim()
    async function agrees(session, workId, keys) {
      const [kept, fresh] = [await read(session, workId, keys), await read(coldSession(session), workId, keys)]
      return isDeepStrictEqual(comparable(kept, keys), comparable(fresh, keys))
    }
    async function check(...asked) {
      // Another transaction may commit between the two reads, but not every time.
      for (const pauseMs of [0, 2, 10, 30, 100, 200])
        if (await agrees(...asked).then((yes) => yes || sleep(pauseMs))) return
      wrong.push(madeAt)
    }
    return async (session, workId, keys) => {
      const value = await read(session, workId, keys)
      // Some tests take the database away.
      if (!session.store.cold) await check(session, workId, keys).catch(() => undefined)
      return value
    }
  }
}

vi.mock('../../src-main/store/cache', async (original) =>
  Object.fromEntries(Object.entries(await original()).map(([name, makeCache]) => [name, checking(makeCache)])),
)
