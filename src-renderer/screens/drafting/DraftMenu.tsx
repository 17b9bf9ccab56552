import { mostTakes } from '@shared/contract/drafts'
import { beatsIn } from '@shared/prose/beats'
import { useCommands } from '../../app/commands'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Menu, type MenuItem } from '../../ui/Menu'
import { useChapter } from '../chapter/open-chapter'
import { useDrafting, useDraftingForms, useWithModel } from './drafting-state'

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
      t('drafting.withNote'),
      withModel(() => useDraftingForms.setState({ noteTarget: { for: 'chapter', chapterId: ref.chapterId } })),
    ],
    drafts.filter(({ undecided }) => undecided).length > 1 && [
      t('drafting.compare'),
      () => useDraftingForms.setState({ comparingIn: ref.chapterId }),
    ],
    beats.length > 1 && [t('drafting.byBeat'), withModel(() => writeBeat())],
    ...[2, mostTakes].map((count): MenuItem => [
      t('drafting.takes', { count }),
      withModel(() => write({ takes: count })),
    ]),
    [t('series.open'), withModel(() => useDraftingForms.setState({ seriesDialogIn: ref.chapterId }))],
    [t('outside.chat.open'), () => useDraftingForms.setState({ webChatIn: ref.chapterId })],
  ]
  useCommands(items.map((item) => item && { label: item[0], run: item[1] }))
  return <Menu label={t('drafting.more')} items={items} />
}
