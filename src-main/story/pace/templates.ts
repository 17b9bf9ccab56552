import { z } from 'zod'
import type { HandlersOf, Output } from '@shared/contract'
import { paceTemplate, type ListedTemplate, type PaceTemplate } from '@shared/contract/pace'
import { found } from '@shared/errors'
import en from '../../../resources/genres/en.json'
import zh from '../../../resources/genres/zh.json'
import { newId } from '../../store/ids'
import type { Session, Store } from '../../store/store'
import { craftSettingsOf, setCraftSettings } from '../craft-settings'
import { workOf } from '../manuscript/works'
import { coversGenre } from '../rules/rules'

declare module '../../store/json-columns' {
  interface JsonColumns {
    template: PaceTemplate
  }
}

const shipped = z.record(z.string(), z.record(z.string(), paceTemplate)).parse({ zh, en })

/** For a work whose genre no template names. */
export const generalTemplate = 'general'

export async function templatesOf(session: Session, workId: string): Promise<Output<'pace.templates'>> {
  const work = await workOf(session, workId)
  const byKey = new Map<string, ListedTemplate>()
  for (const [key, template] of Object.entries(shipped[work.language] ?? {}))
    byKey.set(key, { key, origin: 'shipped', template })
  const rows = await session.db
    .selectFrom('paceTemplates')
    .selectAll()
    .where('language', '=', work.language)
    .orderBy('key')
    .execute()
  for (const { key, template } of rows) byKey.set(key, { key, origin: byKey.has(key) ? 'edited' : 'own', template })

  const templates = [...byKey.values()]
  const chosen = byKey.get((await craftSettingsOf(session, workId)).templateKey ?? '')
  // The author's own come last, and so are tried first.
  const fitting = templates.findLast(({ template }) => template.genres.some((genre) => coversGenre(genre, work)))
  return {
    templates,
    inUse: chosen ?? fitting ?? found(byKey.get(generalTemplate), 'template'),
    chosen: Boolean(chosen),
  }
}

export function paceHandlers(store: Store): HandlersOf<'pace'> {
  return {
    'pace.templates': ({ workId }) => templatesOf(store, workId),

    'pace.choose': ({ workId, key }) =>
      store.write(workId, async (tx) => {
        const { templates } = await templatesOf(tx, workId)
        if (key)
          found(
            templates.find((each) => each.key === key),
            'template',
          )
        await setCraftSettings(tx, workId, { templateKey: key })
      }),

    'pace.save': ({ workId, key = newId('template'), ...given }) =>
      store.write(null, async (tx) => {
        const { language } = await workOf(tx, workId)
        const template = JSON.stringify(given.template)
        await tx.db
          .insertInto('paceTemplates')
          .values({ language, key, template })
          .onConflict((conflict) => conflict.columns(['language', 'key']).doUpdateSet({ template }))
          .execute()
        return { key }
      }),

    'pace.reset': ({ workId, key }) =>
      store.write(null, async (tx) => {
        const { language } = await workOf(tx, workId)
        await tx.db
          .deleteFrom('paceTemplates')
          .where((eb) => eb.and({ language, key }))
          .execute()
      }),
  }
}
