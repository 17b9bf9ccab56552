import type { HandlersOf } from '@shared/contract'
import type { Store } from './store'

export function preferenceHandlers(store: Store): HandlersOf<'preferences'> {
  return {
    async 'preferences.get'() {
      const rows = await store.db.selectFrom('preferences').selectAll().execute()
      return Object.fromEntries(rows.map(({ key, value }) => [key, value]))
    },
    'preferences.set': (preferences) =>
      store.write(null, async (tx) => {
        for (const [key, setting] of Object.entries(preferences)) {
          const value = JSON.stringify(setting)
          await tx.db
            .insertInto('preferences')
            .values({ key, value })
            .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
            .execute()
        }
        tx.changed('preferences')
      }),
  }
}
