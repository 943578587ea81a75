# Model-labelled. Requests in Japanese.
now: 2027-01-13T10:00+09:00 # a Wednesday
zone: Asia/Tokyo
locale: ja-JP
cases:
  - say: １５分後に洗濯のことをリマインドして
    card: { text: 洗濯, at: 2027-01-13T10:15+09:00, call: { when: { add: PT15M } } }
  - say: 明日の午後3時半に会議をリマインドして
    card: { text: 会議, at: 2027-01-14T15:30+09:00, call: { when: { add: P1D, time: "15:30" } } }
  - say: あさっての朝8時にゴミ出しを思い出させて
    card: { text: ゴミ, at: 2027-01-15T08:00+09:00, call: { when: { add: P2D, time: "08:00" } } }
  - say: 再来週の火曜日に見積の件をリマインドしてください
    card: { text: 見積, at: 2027-01-26T09:00+09:00, call: { when: { add: P2W, on: tuesday } } }
  - say: 今夜25時にサーバーの再起動をリマインドして
    card: { text: 再起動, at: 2027-01-14T01:00+09:00, call: { when: { add: P1D, time: "01:00" } } }
  - say: 来月の末日に請求書のリマインドをお願いします
    card: { text: 請求書, at: 2027-02-28T09:00+09:00, call: { when: { add: P1M, on: last day } } }
  - say: 1時間後に @Lisbon さんに資料の件をリマインドして
    card: { text: 資料, at: 2027-01-13T11:00+09:00, to: [Lisbon], call: { when: { add: PT1H } } }
  - say: 月曜から金曜まで毎日18時に日報をリマインドして
    card:
      text: 日報
      at: [2027-01-13T18:00+09:00, 2027-01-14T18:00+09:00, 2027-01-15T18:00+09:00]
      call: { when: { time: "18:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR" }
  - say: 毎月第3水曜日の10時に棚卸しをリマインドして
    card:
      text: 棚卸
      at: [2027-01-20T10:00+09:00, 2027-02-17T10:00+09:00, 2027-03-17T10:00+09:00]
      call: { when: { time: "10:00" }, repeat: "FREQ=MONTHLY;BYDAY=3WE" }
  - after:
      say: 金曜の13時に予約の電話をリマインドして
      card: { text: 予約, at: 2027-01-15T13:00+09:00, call: { when: { weekday: friday, time: "13:00" } } }
    say: やっぱり16時にして
    card: { text: 予約, at: 2027-01-15T16:00+09:00, call: { when: { weekday: friday, time: "16:00" } } }
  - say: 明日のリマインドは要りません
  - say: 3月3日は何曜日ですか？
