import type { Phrases } from './phrases'

export const planningErrors = {
  bad_skill: ['这个技能不能用：{{message}}', '{{message}}'],
  bad_prompt: ['提示词里的“{{key}}”没有内容可填。可用的有：{{keys}}', '{{message}}'],
  over_budget: [
    '没有发送：提示词约 {{needed}} token，超过了你给 {{agent}} 定的 {{budget}}。可在设置的“助手”里放宽。',
    '{{message}}',
  ],
  too_slow: ['{{agent}} 超过了你定的 {{seconds}} 秒，已停止。可在设置的“助手”里放宽。', '{{message}}'],
  nothing_to_plan: ['这里没有可做的：所选的章已经写完、已有细纲，或还没有任何规划。', '{{message}}'],
  not_sent: ['《{{title}}》没有交给模型。先勾上“交给模型”。', '{{message}}'],
  conflict_unseen: [
    '“{{name}}”有冲突。看过并勾选“我知道了”，才能收下。',
    '“{{name}}” has a conflict. Read it and acknowledge it first.',
  ],
} satisfies Phrases
