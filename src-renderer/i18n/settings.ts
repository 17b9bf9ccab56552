import type { Phrases } from './phrases'

export const settingsPhrases = {
  settings: {
    title: ['设置', 'Settings'],
    back: ['返回', 'Back'],
    appearance: ['外观', 'Appearance'],
    language: ['界面语言', 'Language'],
    theme: ['主题', 'Theme'],
    themes: { system: ['跟随系统', 'As the system'], paper: ['纸', 'Paper'], night: ['夜', 'Night'] },

    providers: ['模型服务', 'Providers'],
    provider: ['服务', 'Provider'],
    noProviders: ['还没有接模型', 'No model yet'],
    noProvidersHint: [
      '不接也能写。接上之后，模型可以起草、审稿、整理记忆。文字只会发往你在这里填写的地址。',
      'You can write without one. With one, Fubi can draft, review and take notes for you. Your text goes only to the addresses that you enter here.',
    ],
    add: ['添加模型服务', 'Add a provider'],
    edit: ['修改', 'Edit'],
    remove: ['移除', 'Remove'],
    removeTitle: ['移除“{{name}}”？', 'Remove “{{name}}”?'],
    removeHint: [
      '它的密钥会一并删除。已写的稿子不受影响。',
      'Its key is deleted too. Nothing that was written changes.',
    ],
    test: ['测试连接', 'Test'],
    answered: ['连接正常，用时 {{milliseconds, number}} 毫秒。', 'It answered in {{milliseconds, number}} ms.'],
    name: ['名称', 'Name'],
    url: ['接口地址', 'Address'],
    urlHint: ['任何兼容 OpenAI 的接口，通常以 /v1 结尾。', 'Any OpenAI-compatible API. It usually ends in /v1.'],
    model: ['模型', 'Model'],
    modelHint: ['照服务商文档里的模型名填写。', "The model's id, as the provider spells it."],
    key: ['密钥', 'Key'],
    keyHint: ['本机的模型服务可以留空。', 'A local server needs none.'],
    keyKept: ['留空则沿用；换了服务器须重填。', 'Leave empty to keep it, unless the server changes.'],
    variable: ['变量名', 'Variable'],
    keySource: ['存放在', 'Kept in'],
    keyIn: {
      keychain: ['系统钥匙串', 'The system keychain'],
      session: ['内存，退出即忘', 'Memory, until Fubi quits'],
      env: ['环境变量', 'An environment variable'],
      none: ['无需密钥', 'No key'],
    },

    tiers: ['分工', 'Who does what'],
    tiersHint: [
      '首选失败时依次换用备用。没列在这里的服务，不会收到你的文字。',
      'When the first model fails, the fallbacks are tried in order. A provider that is not listed here gets none of your text.',
    ],
    tier: { writer: ['写手', 'Writer'], analyst: ['分析', 'Analyst'], light: ['轻量', 'Light'] },
    tierHint: {
      writer: ['起草正文', 'Drafts chapters'],
      analyst: ['连贯性、伏笔、整理记忆', 'Continuity, threads and memory'],
      light: ['文风、节奏', 'Style and pace'],
    },
    first: ['首选', 'First'],
    fallback: ['备用', 'Fallback'],
    addFallback: ['添加备用', 'Add a fallback'],
    chooseModel: ['指定模型', 'Choose a model'],
  },
} satisfies Phrases
