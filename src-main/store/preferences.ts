import type { HandlersOf } from '@shared/contract'
import { changeSettings } from './folder-settings'
import type { Store } from './store'

export function preferenceHandlers(store: Store, folder: string): HandlersOf<'preferences'> {
  return {
    async 'preferences.get'() {
      const rows = await store.db.selectFrom('preferences').selectAll().execute()
      return Object.fromEntries(rows.map(({ key, value }) => [key, value]))
    },
    async 'preferences.set'(preferences) {
      await store.write(null, async (tx) => {
        for (const [key, setting] of Object.entries(preferences)) {
          const value = JSON.stringify(setting)
          await tx.db
            .insertInto('preferences')
            .values({ key, value })
            .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
            .execute()
        }
      })
      const { language, theme } = preferences
      if (!language && !theme) return
      // This copy is for the day that the database will not open. The choice stands without it.
      await changeSettings(folder, { ...(language && { language }), ...(theme && { theme }) }).catch(() => undefined)
    },
  }
}
