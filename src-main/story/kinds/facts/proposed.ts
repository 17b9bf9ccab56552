import { found } from '@shared/errors'
import { wordsOnly } from '@shared/prose/quotes'
import { record, type NewMemory } from '../../memory/stamps'
import { storyKey, type ChangeTo, type Proposable, type Stamped, type Writing } from '../proposed'
import { ensureCounter, moveColumns } from './counters'
import { subjectColumns } from './fact-log'

type Change = ChangeTo<'facts'>

async function factOf(
  { tx, workId, knownAt, idOf }: Writing,
  { change, position, stamp }: Stamped<Change>,
): Promise<NewMemory<'facts'>> {
  switch (change.kind) {
    case 'day':
      return { ...subjectColumns('chapter'), field: 'day', op: 'set', value: String(change.day), stamp }
    case 'fact': {
      const { entity, field, op } = change
      const value = change.newcomerType ? idOf(change.value, position) : change.value
      return { ...subjectColumns(entity ? idOf(entity, position) : 'work'), field, op, value, stamp }
    }
    case 'tally': {
      const { id, type } = found(knownAt(position).called(change.entity), 'entity')
      const { key: field } = await ensureCounter(tx, workId, type, change.counter, change.unit)
      return { ...subjectColumns(id), field, ...moveColumns(change), replaces: change.replaces, stamp }
    }
  }
}

export const proposed: Proposable<Change> = {
  gist(change) {
    switch (change.kind) {
      case 'day':
        return { subject: '', claim: String(change.day), overrules: true }
      case 'fact': {
        const { entity, field, op, value } = change
        return { subject: `${entity ?? ''}/${field}/${op}`, claim: wordsOnly(value), overrules: op === 'set' }
      }
      case 'tally': {
        const { entity, counter, amount, total, nth } = change
        return { subject: `${entity}/${counter}`, claim: [amount, total, nth].join(), overrules: true }
      }
    }
  },
  keys: (change) => (change.kind === 'day' ? [storyKey] : change.entity ? [change.entity] : []),
  needs: (change) => [
    ...(change.kind !== 'day' && change.entity ? [{ name: change.entity, type: change.entityType }] : []),
    ...(change.kind === 'fact' && change.newcomerType ? [{ name: change.value, type: change.newcomerType }] : []),
  ],
  async write(writing, changes) {
    const rows: NewMemory<'facts'>[] = []
    for (const each of changes) rows.push(await factOf(writing, each))
    await record(writing.tx, writing.workId, 'facts', rows)
  },
}
