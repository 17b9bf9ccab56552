import type { Phrases } from './phrases'

export const catchUpPhrases = {
  catchUp: {
    title: ['接着写这本书', 'Continue this book'],
    intro: [
      '让伏笔追上你已经写好的部分，今晚就能写下一章。每一步都可以跳过，也可以以后再来。',
      'Bring Fubi up to date with what you have written, and write the next chapter tonight. Any step can be skipped, or left for later.',
    ],
    empty: ['还没有写完的章节', 'No chapter is finished yet'],
    emptyHint: [
      '导入或验收章节之后，可以在这里让模型通读，把人物、设定和伏笔记下来。',
      'Once chapters are imported or accepted, a model can read them here for their cast, facts and threads.',
    ],
    unreadHint: [
      '有 {{count, number}} 章还没被模型读过，写下一章时它不知道其中的事。',
      '{{count, number}} chapters are unread, so drafts know little of them.',
      'One chapter is unread, so drafts know little of it.',
    ],
    done: ['已完成', 'Done'],
    published: {
      title: ['已经发布到哪一章', 'What is published'],
      hint: [
        '已发布的章节会锁住，防止误改；随时可以解锁。',
        'Published chapters are locked against slips. You can unlock them at any time.',
      ],
      upTo: ['发布到', 'Published up to'],
      mark: ['标为已发布', 'Mark as published'],
      count: ['已发布 {{count, number}} 章', '{{count, number}} published'],
    },
    names: {
      title: ['反复出现的名字', 'Names that recur'],
      hint: [
        '从正文里数出来的，没有用模型。勾上的会加入设定。',
        'Counted in the text, with no model. The ticked ones join the bible.',
      ],
      looking: ['正在正文里找…', 'Looking through the text…'],
      none: ['没有找到设定里还缺的名字。', 'No recurring name is missing from the bible.'],
      add: ['加入这 {{count}} 个', 'Add these {{count}}', 'Add this one'],
      count: ['设定里已有 {{count, number}} 条', '{{count, number}} in the bible'],
      more: ['再找找', 'Look for more'],
    },
    latest: {
      title: ['先读最近的章节', 'Read the latest chapters first'],
      hint: [
        '模型每章读一遍，记下人物的近况、事件和伏笔。它读的时候你可以照常写。',
        'A model reads each once, for where people stand, events and threads. You can write meanwhile.',
      ],
    },
    read: ['读这 {{count, number}} 章', 'Read these {{count, number}} chapters', 'Read this chapter'],
    needsModel: [
      '这一步要用模型。没有也行，下一步可以手填。',
      'This step needs a model. Without one, the next can be filled in by hand.',
    ],
    standing: {
      title: ['眼下的局面', 'Where things stand'],
      hint: [
        '截至{{chapter}}。改掉不对的，空着的可以不填，然后确认；下一章就从这里写起。',
        'As of {{chapter}}. Put right what is wrong, leave blank what does not matter, and confirm: the next chapter starts from here.',
      ],
      name: ['人物', 'Who'],
      protagonist: ['主角', 'Lead'],
      listHint: ['（用顿号分开）', ' (separate with ;)'],
      addPerson: ['加一个人物', 'Add a person'],
      threads: ['还悬着的伏笔（取消勾选即算已回收）', 'Live threads (untick one that is paid off)'],
      addThread: ['加一条伏笔', 'Add a thread'],
      confirm: ['确认局面', 'Confirm this page'],
      confirmed: ['记下了。', 'Noted.'],
      confirmAndWrite: ['确认，去写{{chapter}}', 'Confirm, and write {{chapter}}'],
      write: ['去写{{chapter}}', 'Write {{chapter}}'],
    },
    rest: {
      title: ['再读其余的', 'Then read the rest'],
      hint: [
        '可以暂停，关掉伏笔也不要紧：接着读时不会重复计费。',
        'You can pause, or close Fubi: nothing is paid for twice.',
      ],
      waiting: [
        '{{low, number}} 条稳妥，{{toLookAt, number}} 条要你看一眼',
        '{{low, number}} of low risk, and {{toLookAt, number}} to look at',
      ],
      confirm: ['记住全部稳妥的（{{count, number}}）', 'Remember all of low risk ({{count, number}})'],
      confirmed: ['记住了 {{count, number}} 条。', 'Remembered {{count, number}}.'],
      look: ['看其余的', 'Look at the others'],
      onlyToLook: ['只看矛盾、死亡与合并', 'Only conflicts, deaths and merges'],
      moreChapters: ['后面的章节', 'Later chapters'],
    },
    alias: ['{{entity}} 又称 {{name}}', '{{entity}} is also called {{name}}'],
    merge: ['{{name}} 其实就是 {{entity}}（两条合为一条）', '{{name}} is really {{entity}} (two entries become one)'],
  },
} satisfies Phrases
