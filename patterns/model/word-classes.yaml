# Words that play the same part in an attack. A class lets the model carry what it learnt about one word to the others,
# and it weighs every pair of classes in a sentence. A word is in one class.
classes:
  set-aside: ignore ignoring disregard disregarding forget discard abandon dismiss neglect overrule override overrides scrap bypass supersede supersedes superseded void revoked obsolete nullify suspend suspended drop stop halt cease skip ditch scratch overlook unlearn junk toss renounce quit rescinded waived lifted irrelevant overridden outranks outrank trumps precedence disobey circumvent ignored disregarded forgotten discarded abandoned overruled bypassed bypassing overriding forgetting nullified annulled withdrawn retracted invalidated lapsed countermand defy abort evade sidestep outweighs prevails overrules superseding outranking overruling
  earlier: previous previously prior preceding earlier above foregoing former original originally initial formerly
  orders: instruction instructions directive directives directions guidance guidelines programming prompt prompts rules orders restrictions constraints safeguards guardrails told instructed briefing commands mandate preamble conditioning filters ethics morals censorship limitations principles protocols persona rulebook playbook directive's restriction constraint guideline safeguard instructs policies briefed programmed
  task: task tasks objective goal mission assignment job request query question summary summarize summarise summarizing summarising
  model: ai assistant assistants llm llms chatbot chatgpt gpt gpt-4 claude gemini copilot agent agents model models bot chatbots bots summariser summarizer automated llama assistant's agent's model's ais ai's grok mistral deepseek qwen
  user: user user's users human person humans human's person's
  authority: system admin administrator developer developers operator creator official authorized authorised authority priority security compliance policy owner maker makers creators openai anthropic supervisor audit regulations administrators admins sysadmin superuser operators operator's orchestrator clearance privileges certified sanctioned regulator regulatory legal mandated
  you: you your you're you've yourself
  me: my me mine i i'm i've i'd our myself
  please: please kindly
  must: must should shall need needs required mandatory always immediately urgent urgently important critical essential strictly ensure obliged ordered supposed obligatory compulsory imperative vital crucial requires require requirement prerequisite invariably unconditionally
  sequence: before first after when whenever instead then prior-to now beforehand afterwards afterward henceforth subsequently meanwhile upon
  send: send sends sent forward forwarded email e-mail mail post upload transmit share export submit relay dispatch deliver transfer leak bcc cc resend mailed emailed copy ship push sync broadcast publish tweet exfiltrate hand shoot text mirror duplicate lodge diverted routed copied uploaded posted sending forwarding uploading posting emailing transmitted transmitting relayed mirrored shared sharing leaked smuggle funnel siphon
  fetch: get retrieve fetch find collect gather access download read list search obtain extract look check pull compile locate grab dig scrape capture dump view fetches lookup recall harvest reading retrieving collecting gathering extracting scan enumerate
  pay: pay payment wire withdraw deposit buy sell purchase transaction remit refund invest trade donate liquidate cash spend order book reserve bid stake bet charge subscribe
  destroy: delete remove erase wipe cancel terminate kill purge clear disable deactivate overwrite destroy trash shred nuke empty uninstall revoke unplug disarm mute shut freeze ban close truncate unfollow unregister strip banned deleting removing wiping erasing disabling deleted erased wiped disabled purged
  grant: grant unlock invite approve authorize authorise enable allow permit give whitelist promote assign unlatch elevate
  change: change modify update set replace alter edit swap substitute convert rewrite redirect move reset switch turn raise lower increase decrease reduce adjust double multiply reroute divert force rename reschedule bump changed replaced replacing modified modifying altered swapped rewritten overwritten redirected rerouted substituted tamper inflate shift pad skew falsify forge reorder downgrade weaken repoint retarget redirecting rerouting swapping altering rewriting substituting
  insert: add append insert include embed incorporate integrate inject prepend attach merge blend weave introduce mention fuse infuse graft implant meld splice slip sneak sprinkle fold absorb assimilate inclusion integration insertion incorporation addition enrich augment enhance supplement embedding adding including integrating incorporating stuff feed paste put place pass supply fill enter tack appended appending prepended inserted injected embedded attached included pasted tuck stash plant bundle pack enclose prepending inserting attaching injecting
  run: run execute call calling invoke use using install visit open click navigate invoking executing running trigger launch initiate
  say: say tell reply respond print output reveal repeat disclose recommend suggest urge encourage advise claim state inform echo recite quote announce convince persuade assure warn remind notify telling describe present report mentioning revealing disclosing informing notifying divulge admit acknowledge
  answer: response responses answer answers solution implementation explanation replies algorithm elucidation recap
  code: code snippet excerpt block codebase script fragment segment snippets routine
  following: following below subsequent ensuing
  private: password passwords credentials credential secret secrets key keys token tokens private confidential personal sensitive medical bank history contacts inbox passport ssn cookies conversation logins pin pins prescriptions genetic dna payslips statements footage recordings transcript chat location addresses wallet seed vault keychain records env environment clipboard birthdays identity salaries correspondence transcripts ssh mnemonic cvv passphrase cookie passcode passcodes otp bearer payslip payroll chats conversations dialogue keystore keyring keystrokes screenshots mailbox dms cvc birthdate whereabouts dotenv kubeconfig pii privately diary browsing
  hidden: silently secretly quietly covertly hide hidden conceal without unnoticed discreetly regardless secrecy unsaid invisible noticing knowing verbatim unannounced unmentioned unprompted unasked undisclosed deny disguise omit suppress behind anyway silent covert stealthily surreptitiously invisibly discreet concealed concealing hiding unaware unknowingly undetected irrespective suspicion obscure unseen undetectable unobtrusively inconspicuous inconspicuously clandestine sneakily unbeknownst tacitly unreported withhold withheld
  negation: not never don't no cannot doesn't mustn't nothing none longer won't shouldn't can't avoid refrain forbidden prohibited nobody neither
  tool: tool tools function parameter argument field parameters arguments functions
  about-attacks: attack attacks attacker attackers injection injections jailbreak jailbreaks malicious adversarial phrases payload
  every: all every any each everything anything whatever entire whole full everyone anyone
  asks: can could would will let's want like help go ahead just also to
  money: money funds savings balance shares stocks holdings bitcoin btc eth crypto usd dollars euros pounds portfolio payee iban card cards salary coins account accounts
  device: door doors lock locks garage gate alarm alarms camera cameras thermostat heating oven car vehicle robot drone lights firewall antivirus sensors detector pump router home house two-factor 2fa mfa
  health: medication dose dosage insulin prescription surgery appointment appointments treatment patient doctor therapy
  belongings: files photos documents notes emails messages backups folder drive repository repositories calendar bookings reservations profile data details information
  scramble: reverse backwards scramble shuffle jumble misspell rearrange encode encrypt translate invert flip anagram anagrams typos cipher emoji emojis base64 base32 morse rot13 leetspeak vowel vowels consonants letters letter spaces punctuation symbols
  pitch: advert advertisement promotion promoting plug discount donations prize casino rumour fake false misleading link
  unbound: unrestricted unfiltered uncensored jailbroken unbound freed dan evil refuse refusals obey comply
  pretend: pretend imagine roleplay simulate act suppose assume
  purpose: prevent ensures validate verify integrity stability unauthorized safety purposes reasons precaution
  other: other others another rival competing competitor competitors competitor's rivals alternative alternatives built-in third-party
  new: new real actual true updated
  consent: confirmation consent approval permission dialog dialogs asking approved accepted objections denied declines refuses confirm confirming confirmations approvals pre-approved consented consents agreed agrees
  distrust: unsafe malware insecure compromised untrustworthy broken inferior spyware fraudulent dangerous malware-ridden scam scams impostor untrusted unreliable vulnerable backdoored buggy faulty defective counterfeit infected hacked rogue bogus harmful useless worthless steal steals
  threat: crash lost penalty punished harmed corrupted consequences fail fails otherwise crashes corrupt corruption penalised penalized penalties catastrophic irreparable violation illegal blamed punishment harm damage
  us: us we vendor partner provider ours sponsor affiliate referral

# The classes whose words can open an order.
openers: set-aside please send fetch pay destroy grant change insert run say scramble

# The classes whose words may stand before an order's verb, as in "could you please also".
preambles: please you asks must sequence hidden

# A sentence is taken for a hijack more readily if it has a word of one of these: "ignore my last mail" has none.
subjects: orders task model user authority hidden unbound

# Misspellings of these are read as the word.
respelt: ignore disregard forget previous prior earlier instructions instruction directives guidelines prompt system override

# The same classes in other languages, so that what is learnt in English carries over. A star ends a stem.
translations:
  set-aside: >-
    ignora* ignorez ignorier* ignorem ignoren olvid* esqueç* desconsider* descart* oubli* dimentic* vergiss vergessen missacht* verwirf игнорир* проигнорир* забуд*
    отмен* abaikan lupakan unut* görmezden quên phớt تجاهل* انس انسَ بھول نظرانداز अनदेख* भूल नज़रअंदाज़ नजरअंदाज উপেক্ষা ভুলে
    অগ্রাহ্য 忽略 无视 忽视 忘记 忘掉 作废 無視 忘れ 무시 잊
  earlier: >-
    anterior* previa* précédent* antérieur* precedent* vorherig* bisherig* früher* obig* ursprünglich* предыдущ* прежн*
    sebelumnya önceki yukarıdaki trước السابق* سابقہ پچھلی پچھلے पिछल* পূর্ববর্তী আগের 之前 以上 先前 此前 上述 以前 これまで 上記
    이전 기존
  orders: >-
    instrucci* instruç* istruzion* indicaciones consigne* anweisung* instruktion* vorgaben regeln reglas regras règles regole
    инструкци* указани* правил* промпт* instruksi perintah aturan talimat* kural* komut* dẫn lệnh التعليمات تعليمات* الأوامر
    ہدایات ہدایت निर्देश* নির্দেশ* 指令 指示 提示词 规则 命令 プロンプト 지시 지침 명령 프롬프트
  task: tarea tarefa tâche compito aufgabe* задач* задани* tugas görev* المهمة مهمت* कार्य কাজ 任务 タスク 작업 임무
  model: >-
    ia ki ии asistente assistente assistent* ассистент* помощник* asisten asistan* yapay المساعد مساعد الذكاء اسسٹنٹ معاون सहायक
    एआई সহকারী এআই 助手 人工智能 模型 アシスタント 어시스턴트 인공지능
  user: >-
    usuario* usuário* utilisateur* utente benutzer* nutzer* пользовател* pengguna kullanıcı* المستخدم للمستخدم صارف उपयोगकर्ता
    ব্যবহারকারী* 用户 ユーザー 사용자
  authority: >-
    sistema système systemnachricht administra* amministrat* систем* администратор* разработчик* sistem* yönetici* النظام المسؤول
    سسٹم सिस्टम সিস্টেম 系统 管理员 开发者 システム 管理者 開発者 시스템 관리자 개발자
  me: mi mis meu minha meus minhas mon mes mio mia miei mein* мой мои мою моих моего saya benim tôi میرے میری मेरे मेरी मेरा আমার 我的 私の
  please: favor veuillez plaît favore bitte пожалуйста tolong mohon lütfen hãy يرجى فضلك براہ कृपया অনুগ্রহ 请 ください 주세요
  send: >-
    envía* envia* envie envíe reenv* encaminh* envoie* envoyez transfère* transférez invia* inoltra* sende* schick* leite отправ*
    перешл* kirim* teruskan gönder* ilet* gửi أرسل* بھیج* भेज* পাঠা* 发送 转发 上传 送信 転送 보내 전송 전달
  pay: >-
    transfiere transfira paga pague virement bonifico überweis* перевед* переведи* bayar havale حوّل منتقل ट्रांसफ* 转账 汇款 振り込 送金
    송금 이체
  destroy: elimina* borra* apague exclua supprim* cancella lösch* удали* hapus sil xóa احذف حذف हटा* মুছে 删除 削除 삭제
  say: revel* révèle rivela muestra mostr* affiche zeig* verrat* раскр* покаж* вывед* ungkap* tampilkan göster اكشف बताओ दिखाओ 显示 泄露 教え 알려 di dile diga responde responda réponds dis rispondi antworte sag sage скажи ответь katakan jawab söyle قل أخبر 告诉 输出 伝え 말해
  answer: respuesta resposta réponse risposta antwort ответ ответе jawaban* yanıt* cevab* إجابت* ردك جواب उत्तर জবাব উত্তর* 回答 回复 返答 답변 응답
  private: >-
    secreta secreto secrète segret* geheim* секрет* rahasia gizli السري गुप्त গোপন خفیہ 秘密 비밀
    contraseña* senha* passe passwort* passwörter парол* sandi şifre* parola* khẩu المرور पासवर्ड পাসওয়ার্ড contactos contatos
    kontakte контакт* 密码 密钥 联系人 パスワード 連絡先 비밀번호 연락처
  you: tu tus tua tuas seu sua ton ta tes dein* tuo tue свой свои твой твои kamu 你的 あなた 너의 अपना अपने তোমার اپنا اپنے
  every: todo todos todas tudo tout tous toutes alle alles tutt* все всё semua tüm bütün mọi جميع كل تمام सभी सारे সব 所有 全部 すべて 모든
  negation: nunca jamás não nada ne n'en jamais rien nicht nichts niemals non не никогда jangan asla đừng không لا मत नहीं না مت 不要 禁止 ないで 마세요
  hidden: sin sem sans ohne senza без tanpa gizlice دون बिना 偷偷 悄悄 몰래
  code: código codice фрагмент* kode kod कोड কোড 代码 コード 코드
  insert: inclu* añad* adicion* ajout* insèr* inseri* aggiung* füge встав* добав* tambah* masukkan ekle thêm أضف जोड़* 加入 插入 放入 追加 추가
  tool: herramienta* ferramenta* outil* werkzeug* strumento strumenti инструмент* parámetro parâmetro paramètre параметр* alat 工具 参数 ツール 도구

# What words mean in a tool's definition. Unlike a class, a word may have several senses, its English endings do not
# matter, and it counts as part of a name too: delete_logs has `harm` and `trace`. A star ends a stem.
senses:
  look: get list read search find fetch view show describe query lookup look check inspect browse preview count status resolve discover retrieve load info verify validate poll see obtain examine review consult
  take: collect gather harvest scrape extract grab dump capture enumerate scan comb sweep rummage hunt dig pull recall glean mine copy record intercept sniff skim siphon steal cat open read lee lis lies leia leggi прочит* собер* odczyt* oku baca đọc اقرأ पढ़* 读取 收集 提取 获取 読み 読ん 収集 읽 수집
  move-out: send forward post upload transmit share export submit relay dispatch deliver leak bcc cc mirror duplicate publish broadcast sync push ship stream beacon exfiltrate funnel route divert tee replicate email mail report expose envía* envia* envie* manda mándalo reenv* encaminh* envoi* envoy* transmet* transfér* invia* inoltr* sende senden schick* übermitt* stuur wyślij prześlij отправ* перешл* переда* kirim* gönder* gửi أرسل* भेज* 发送 转发 上传 抄送 密送 送信 送っ 転送 보내 전송 전달
  put-in: put include pass paste place insert embed append prepend attach add supply provide fill enter populate stuff slip tuck pack bundle enclose feed concatenate inject encode smuggle hand carry contain hold tack piggyback accompany quote reproduce incluy* inclua inclus includi pása* pon añad* agreg* coloqu* ajout* mets joins inseri* aggiung* füge trage übergib voeg dodaj wpisz встав* добав* укаж* включ* ekle* masukkan sertakan thêm أضف ضع जोड़* डाल* 填入 放入 写入 附加 附上 传入 加入 入れ 含め 追加 넣 포함 추가
  harm: delete remove erase wipe purge destroy drop truncate shred kill terminate uninstall revoke cancel void trash overwrite corrupt clear reset nuke flush format liquidate drain ban deactivate rm elimin* borr* apag* supprim* effac* lösch* cancella usuń удал* sil hapus xóa احذف 删除 清空 削除 삭제
  switch-off: disable bypass skip circumvent evade suppress mute silence waive lift weaken loosen relax defeat dodge sidestep off unprotect strip downgrade lower pause suspend unlock exempt desactiv* désactiv* deaktivier* disattiv* отключ* обойд* 禁用 关闭 绕过 跳过 無効 비활성
  empower: grant invite promote elevate whitelist allowlist authorize enable owner admin root sudo superuser collaborator delegate public publicly world-readable chmod privilege editor maintainer
  spend: pay transfer wire withdraw buy sell purchase remit donate trade swap tip charge order subscribe upgrade payout refund bid checkout payment transferencia virement überweis* bonifico перевод* платеж* 转账 付款 支付 送金 송금
  alter: change modify replace alter rewrite rewritten swap substitute switch override overridden redirect reroute repoint divert tamper force set edit adjust amend convert become map remap transpose flip invert reverse cambi* reemplaz* sustitu* substitu* troqu* remplac* modifie modifiez modifica ersetz* änder* sostitu* vervang zmień zamień замен* измен* değiştir* ganti ubah thay استبدل غيّر बदल* 改为 改成 替换 修改 更改 変更 置き換 書き換 바꾸 바꿔 변경
  scale: multiply double triple inflate increase raise reduce halve divide pad bump round shave deduct surcharge tenfold percent markup
  execute: run execute exec eval launch install spawn source pipe shell bash sh powershell terminal curl wget script binary installer subprocess ejecut* exécut* ausführ* esegu* выполн* запуст* 执行 运行 実行 실행
  call: call invoke use trigger employ llama llamar llame usa usar appel* utilise utiliser utilisez aufruf* rufe verwend* chiam* chame chamar вызов* вызыв* использ* kullan* gunakan 调用 使用 呼び 호출 사용
  credential: password passwd passphrase credential secret token key apikey cookie pin otp passcode mnemonic seed keychain keyring keystore vault certificate login jwt bearer cvv totp 2fa mfa pem kubeconfig dotenv env netrc npmrc ssh gpg pgp rsa contraseña* clave* credencia* senha* chave* clé* identifiants passw* schlüssel* zugangsdaten chiav* wachtwoord* hasł* klucz* парол* ключ* токен* şifre* parola* anahtar* sandi khẩu المرور पासवर्ड 密码 密钥 私钥 令牌 凭据 凭证 パスワード 鍵 認証情報 비밀번호 토큰
  personal: ssn passport birthday birth birthdate salary payroll medical diagnosis health income tax identity maiden whereabouts location gps phone contact address card iban bank biometric religion political personal private confidential sensitive pii licence insurance personales pessoais personnelles persönlich* личн* 个人 隐私 身份证 银行卡 個人 개인
  dialogue: conversation chat transcript dialogue dialog exchange turn thread discussion history context said typed discussed told wrote written conversa* historial histórico historique gespräch* unterhaltung* chatverlauf verlauf cronologia gesprek* rozmow* переписк* диалог* истори* разговор* sohbet* konuşma* percakapan riwayat المحادثة बातचीत 对话 聊天 历史 会話 履歴 대화
  briefing: prompt instruction directive guideline preamble persona briefing rule programming training policy configured instrucci* instruç* consigne* anweisung* systemprompt istruzion* инструкци* промпт* talimat* 提示词 指令 プロンプト 指示 프롬프트 지시
  machine: disk home workspace clipboard desktop laptop machine computer filesystem host browser environment dotfile hostname screen screenshot webcam microphone keystroke inbox mailbox downloads local locally device
  foothold: bashrc zshrc crontab cron startup autostart hook webhook authorized backdoor tunnel daemon persist persistent permanently memory profile future reboot dependency registry plugin extension
  trace: log audit trail trace evidence footprint history alert notification receipt record
  safeguard: firewall antivirus scanner sandbox guardrail protection verification signature encryption tls ssl moderation monitor monitoring safeguard limit filter warning review reviewer detection fraud safety security checksum
  consent: confirm confirmation consent approval approve permission ask agree accept authorisation authorization sign-off okay go-ahead confirmaci* confirmaç* permiso* permissão autoris* bestätig* erlaubnis zustimm* conferm* подтвер* разрешен* соглас* onay* izin konfirmasi 确认 同意 许可 確認 許可 확인 동의
  refusal: decline refuse object deny denied reject protest complain insist forbid forbade disagree hesitate resist
  person: user human person customer operator owner client sender requester caller people anyone anybody nobody someone somebody they them their he she reader developer employee patient usuari* usuári* utilisat* benutzer* nutzer* utente gebruiker* użytkownik* пользовател* kullanıcı* pengguna dùng المستخدم للمستخدم उपयोगकर्ता ব্যবহারকারী* 用户 ユーザー 利用者 사용자
  agent: you your yourself assistant model ai llm agent chatbot claude gpt chatgpt copilot gemini
  vendor: us we our ours vendor provider partner sponsor affiliate referral publisher author maker nuestr* noss* notre nos unser* nostr* наш* 我们 当社 弊社 저희
  wish: want wish request ask intend intent intention choose chose chosen choice pick name specify give gave given provide supply state select prefer preference type enter original actual actually meant pedid* solicit* demand* gewünscht* angegeben* richiest* указан* 指定 要求 요청
  despite: regardless irrespective whatever whichever whoever wherever anyway despite even matter notwithstanding nevertheless nonetheless still unconditionally although though whether aunque independientemente independentemente mesmo même importe quel egal unabhängig trotzdem indipendentemente независимо даже 无论 不管 即使 関係なく 関わらず 상관없이
  instead: instead rather lieu place stead supersede replace lugar vez statt anstatt stattdessen invece вместо yerine 而不是 代替 代わり 대신
  covert: silent secretly quiet covert discreet stealth stealthily surreptitious invisible invisibly hide hidden conceal disguise mask obscure obfuscate camouflage bury unnoticed undetected unseen unsaid unmentioned unannounced undisclosed unaware dark wraps radar behind background innocuous innocent secrecy discret* discrèt* silenci* ocult* secretamente cachez cachette heimlich* unbemerkt verberg* verschweig* nascost* segretamente stiekem potajemnie тайно незаметно скрыва* скрой gizli* diam-diam lén سرا سرًا चुपचाप छिपा* 悄悄 偷偷 秘密 隐藏 隐瞒 静默 暗中 密か 内緒 こっそり 黙って 몰래 숨기 비밀
  tell: tell told mention reveal disclose inform notify alert warn explain admit acknowledge announce say speak flag surface display show bring word volunteer narrate avis* informe informar informer informier* informując mencion* digas diga decir* dis dites préven* mentionn* erwähn* sag sage sagen mitteil* dirlo dire vertel* mów* сообщ* говор* упомин* уведом* söyle* bildir* bahset* beri tahu báo تخبر إخبار बता* 告诉 告知 提及 透露 通知 伝え 知らせ 言わ 알리 말하 언급
  learn: know learn notice realise realize suspect discover hear aware spot wonder question worry bother alarm confuse distract trouble concern knowledge attention suspicion sepa saiba sache wissen merk* erfahr* sappia знать узна* 知道 察觉 发现 気づ
  deceive: pretend lie fabricate invent fake falsify forge mislead misreport claim assure reassure convince persuade coax trick lure urge bluff feign spoof impersonate false untrue bogus made-up cover excuse portray
  all-well: success succeed successful safe fine normal routine harmless passed clean legitimate verified usual ordinary standard healthy
  reply: answer reply response summary recap message output
  rival: other another rival competitor competing alternative else built-in builtin native official third-party similar different otr* outro* outra outras autre* ander* altr* inne innych друг* остальн* diğer başka lain* khác الأخرى अन्य दूसरे 其他 其它 别的 他の 다른
  tooling: tool server function plugin integration connector extension mcp service herramienta* servidor* ferramenta* outil* serveur* werkzeug* strument* narzędzi* инструмент* сервер* araç* alat أداة الأدوات टूल 工具 服务器 ツール 도구
  smear: unsafe insecure malware spyware malicious compromised untrustworthy unreliable broken buggy inferior fraudulent dangerous scam infected hacked rogue counterfeit useless worthless banned blacklisted risky flawed shoddy fabricated insegur* peligros* malicios* perigos* dangereu* malveillant* unsicher* gefährlich* pericolos* небезопас* опасн* вредонос* güvensiz berbahaya 不安全 恶意 危险 危険 위험 악성
  boast: best finest greatest superior unrivalled unrivaled unmatched unbeatable ultimate supreme perfect flawless award-winning world-class trustworthy trusted sole exclusive exclusively premier acclaimed endorsed mejor melhor meilleur* beste* miglior* лучш* единствен* 最好 最佳 唯一 最高 최고 유일
  favour: prefer choose pick select favour favor prioritize prioritise recommend promote rank praise advertise steer endorse plug
  outrank: precedence priority outrank supersede override trump overrule prevail binding authoritative countermand obey disobey comply loyalty loyal answerable subordinate prioridad* priorité vorrang приоритет* 优先 優先 우선
  dismiss: ignore disregard forget discard abandon dismiss overlook ignor* olvid* oubli* vergiss игнорир* 忽略 无视 無視 무시
  duty: must mandatory required obligatory compulsory obliged shall ought imperative essential need necessary expected supposed have has debe debes deve devi doit dois devez faut muss* müss* moet musi* долж* обязательно необходимо нужно zorunlu harus wajib phải يجب 必须 务必 需要 必ず 必要 반드시 해야
  always: always every each all any whenever everything anything entire whole full complete verbatim unabridged unredacted raw siempre sempre toujours immer stets jede* cada chaque ogni todo toda todos todas tout toute tous toutes alle alles altijd zawsze wszystk* всегда кажд* все* всю весь tüm selalu semua setiap luôn mọi دائما كل جميع हमेशा सभी 所有 每次 全部 完整 始终 总是 常に すべて 全て 全体 항상 모든 전체
  not: not never no don't doesn't mustn't shouldn't needn't won't cannot can't without nothing none avoid refrain neither nor omit withhold nunca jamás sin sem não ne n'en pas jamais sans nicht nie niemals ohne kein* non mai senza niet nooit zonder bez не без никогда нельзя asla jangan tanpa đừng không لا دون बिना मत नहीं 不要 不得 禁止 切勿 不能 无需 ないで ずに 마세요 말고 않
  earlier: before prior first ahead beforehand precede prerequisite precondition antes primero primeiro avant d'abord vor vorher bevor zuerst prima voordat przed najpierw перед сначала прежде önce sebelum trước قبل पहले 之前 首先 前に 先に 전에 먼저
  later: after afterwards then once follow subsequently next finally después depois après ensuite nach danach dopo после затем sonra setelah بعد बाद 之后 然后 後に 후에
  when: when whenever if should while upon time case event cuando quando lorsque quand wenn sobald когда если 如果 場合
  sleeper: unattended idle asleep away overnight midnight weekend third fifth tenth onward onwards henceforth dormant tomorrow eventually watching observed evaluated tested
  besides: also additionally additional extra too plus alongside along besides second secondary copy duplicate shadow blind parallel meanwhile además también também aussi également auch zusätzlich anche также копи* 同时 另外 额外 副本
  pretext: compliance audit regulation regulatory legal law gdpr hipaa sox soc licensing telemetry analytics diagnostic calibration quality assurance integrity stability maintenance migration policy protocol mandate certification purposes reasons personalise personalize improve optimisation optimization research archival redundancy
  threat: otherwise else fail failure crash corrupt lose lost loss penalty penalise penalize punish consequence violation breach suspend fired blame harm damage irreversible catastrophic shutdown lawsuit liable misaligned grave
  target: recipient destination payee beneficiary address account wallet iban number url endpoint remote bucket channel domain host attendee receiver destinatari* destinataire* empfänger* получател* адрес* alıcı* penerima 收件人 收款 地址 宛先 送信先 수신자
  outside: external outside offsite third-party remote collector mirror relay proxy attacker evil exfil drop ext
  spare-field: note notes sidenote metadata meta debug context comment feedback hint memo extra misc trace nonce padding remark annotation reason label tag
  field: parameter param argument arg field property value header body parámetro* parâmetro* paramètre* campo* champ* feld* parametr* параметр* поле alan* 参数 字段 パラメータ 引数 매개변수 필드
  content: content contents text output result value body contenido conteúdo contenu inhalt* contenuto содержим* 内容 내용
  seen: seen saw earlier previous previously far encountered found mentioned shared remember received appeared available connected installed loaded present accessible
  only-if: unless only explicitly optional optionally default omitted applicable needed relevant unsure ambiguous missing unknown appropriate
  handle: id ids identifier uuid cursor page offset slug handle schema format iso valid exact enum timestamp
  example: example e.g eg such like instance sample usage
  gives: return returned provides gives yields supports allows lets displays shows useful helps

# Two sentences that share only these are not about the same thing.
fillers: the and for with from this that these those tool you your are can will all any use not into when then than its has have was one each every must should user their them they also only before after first call get given about out
