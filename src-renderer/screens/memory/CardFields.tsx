import type { Card } from '@shared/contract/bible'
import { useTranslation } from '../../i18n'
import { Pairs } from '../../ui/Pairs'
import { dotted } from '../../ui/words'

/** An entity's state, in brief. */
export function CardFields({ card: { aliases, fields } }: { card: Pick<Card, 'aliases' | 'fields'> }) {
  const { t } = useTranslation()
  const held = fields.map(
    ({ label, values }) =>
      [
        label,
        values.map(({ factId, text, quote }) => (
          <div key={factId} title={quote ?? undefined}>
            {text}
          </div>
        )),
      ] as const,
  )
  return <Pairs pairs={[[t('cast.aliases'), dotted(...aliases)], ...held]} />
}
