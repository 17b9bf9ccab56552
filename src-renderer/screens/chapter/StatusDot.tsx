import type { ListedChapter } from '@shared/contract/chapters'
import { Dot } from '../../ui/Card'

const tones = { planned: 'plain', writing: 'note', accepted: 'good', published: 'plain' } as const

export function StatusDot({ status }: Pick<ListedChapter, 'status'>) {
  return <Dot tone={tones[status]} look={status === 'planned' ? 'hollow' : ''} />
}
