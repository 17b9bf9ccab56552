import { useTranslation } from 'react-i18next'
import { mostTakes } from '@shared/contract/drafts'
import { beatsIn } from '@shared/prose/beats'
import { useCommands } from '../../../app/commands'
import { useRead } from '../../../app/queries'
import { Menu, type MenuItem } from '../../../ui/Menu'
import { useChapter } from '../desk-state'
import { useWithModel } from './needs-model'
import { useDrafting, useSteering } from './state'

/** The less common ways to draft. `first` are those that concern the draft on the page. */
export function DraftMenu({ first = [] }: { first?: MenuItem[] }) {
  const { t } = useTranslation()
  const { ref, draft, drafts } = useChapter()
  const { write, writeBeat } = useDrafting()
  const withModel = useWithModel()
  const beats = beatsIn(useRead('plans.get', ref).data?.beats ?? '')
  const items: MenuItem[] = [
    ...first,
    !draft && [
      t('steer.withNote'),
      withModel(() => useSteering.setState({ noting: { for: 'chapter', chapterId: ref.chapterId } })),
    ],
    drafts.filter(({ undecided }) => undecided).length > 1 && [
      t('steer.compare'),
      () => useSteering.setState({ comparing: ref.chapterId }),
    ],
    beats.length > 1 && [t('steer.byBeat'), withModel(() => writeBeat())],
    ...[2, mostTakes].map((count): MenuItem => [t('steer.takes', { count }), withModel(() => write({ takes: count }))]),
    [t('series.open'), withModel(() => useSteering.setState({ pricing: ref.chapterId }))],
  ]
  useCommands(items.map((item) => item && { label: item[0], run: item[1] }))
  return <Menu label={t('steer.more')} items={items} />
}
