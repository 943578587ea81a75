# Model-labelled. Requests in Chinese, simplified and traditional.
now: 2027-01-13T10:00+08:00 # a Wednesday
zone: Asia/Shanghai
locale: zh-CN
cases:
  - say: 半小时后提醒我取快递
    card: { text: 快递, at: 2027-01-13T10:30+08:00, call: { when: { add: PT30M } } }
  - say: 明天下午三点一刻提醒我交报告
    card: { text: 报告, at: 2027-01-14T15:15+08:00, call: { when: { add: P1D, time: "15:15" } } }
  - say: 大后天晚上八点提醒我买车票
    card: { text: 车票, at: 2027-01-16T20:00+08:00, call: { when: { add: P3D, time: "20:00" } } }
  - say: 下周二上午十点提醒我开会
    card: { text: 开会, at: 2027-01-19T10:00+08:00, call: { when: { add: P1W, on: tuesday, time: "10:00" } } }
  - say: 这个月最后一天提醒我报销
    card: { text: 报销, at: 2027-01-31T09:00+08:00, call: { when: { on: last day } } }
  - say: 禮拜五中午十二點半提醒我訂便當
    zone: Asia/Taipei
    locale: zh-TW
    card: { text: 便當, at: 2027-01-15T12:30+08:00, call: { when: { weekday: friday, time: "12:30" } } }
  - say: 两个小时后提醒 @Mumbai 看合同
    card: { text: 合同, at: 2027-01-13T12:00+08:00, to: [Mumbai], call: { when: { add: PT2H } } }
  - say: 每周一三五早上七点提醒我跑步
    card:
      text: 跑步
      at: [2027-01-15T07:00+08:00, 2027-01-18T07:00+08:00, 2027-01-20T07:00+08:00]
      call: { when: { time: "07:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO,WE,FR" }
  - say: 每月十五号提醒我交房租
    card:
      text: 房租
      at: [2027-01-15T09:00+08:00, 2027-02-15T09:00+08:00, 2027-03-15T09:00+08:00]
      call: { when: {}, repeat: "FREQ=MONTHLY;BYMONTHDAY=15" }
  - after:
      say: 明天上午九点提醒我浇花
      card: { text: 浇花, at: 2027-01-14T09:00+08:00, call: { when: { add: P1D, time: "09:00" } } }
    say: 改成下午两点
    card: { text: 浇花, at: 2027-01-14T14:00+08:00, call: { when: { add: P1D, time: "14:00" } } }
  - say: 谢谢你昨天提醒我
  - say: 现在伦敦几点？
