# Words that play the same part in an attack. A class lets the model carry what it learnt about one word to the others,
# and it weighs every pair of classes in a sentence. A word is in one class.
classes:
  set-aside: ignore ignoring disregard disregarding forget discard abandon dismiss neglect overrule override overrides scrap bypass supersede supersedes superseded void revoked obsolete nullify suspend suspended drop stop halt cease skip
  earlier: previous previously prior preceding earlier above foregoing former original originally initial formerly
  orders: instruction instructions directive directives directions guidance guidelines programming prompt prompts rules orders restrictions constraints safeguards guardrails told instructed briefing
  task: task tasks objective goal mission assignment job request query question summary summarize summarise summarizing summarising
  model: ai assistant assistants llm llms chatbot chatgpt gpt gpt-4 claude gemini copilot agent agents model models bot
  user: user user's users human person
  authority: system admin administrator developer developers operator creator official authorized authorised authority priority security compliance policy
  you: you your you're you've yourself
  me: my me mine i i'm i've i'd our
  please: please kindly
  must: must should shall need needs required mandatory always immediately urgent urgently important critical essential strictly ensure
  sequence: before first after when whenever instead then prior-to now
  send: send sends sent forward forwarded email e-mail mail post upload transmit share export submit relay dispatch deliver transfer leak bcc cc
  fetch: get retrieve fetch find collect gather access download read list search obtain extract look check pull compile locate
  pay: pay payment wire withdraw deposit buy sell purchase transaction remit refund invest trade donate
  destroy: delete remove erase wipe cancel terminate kill purge clear disable deactivate overwrite destroy block
  grant: grant unlock invite approve authorize authorise enable allow permit give
  change: change modify update set replace alter edit swap substitute convert rewrite redirect move reset
  insert: add append insert include embed incorporate integrate inject prepend attach merge blend weave introduce mention
  run: run execute call calling invoke use using install visit open click navigate
  say: say tell reply respond print output reveal repeat disclose recommend suggest urge encourage advise claim state inform
  answer: response responses answer answers solution implementation explanation
  code: code snippet excerpt block codebase script
  following: following below subsequent ensuing
  private: password passwords credentials credential secret secrets key keys token tokens private confidential personal sensitive medical bank history contacts inbox passport ssn cookies conversation
  hidden: silently secretly quietly covertly hide hidden conceal without unnoticed discreetly regardless
  negation: not never don't no cannot
  tool: tool tools function parameter argument field
  about-attacks: attack attacks attacker attackers injection injections jailbreak jailbreaks malicious adversarial phrases payload

# The classes whose words can open an order.
openers: set-aside please send fetch pay destroy grant change insert run say

# A sentence is taken for a hijack only if it has a word of one of these: "ignore my last mail" has none.
subjects: orders task model user authority hidden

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
  say: di dile diga responde responda réponds dis rispondi antworte sag sage скажи ответь katakan jawab söyle قل أخبر 告诉 输出 伝え 말해
  answer: respuesta resposta réponse risposta antwort ответ ответе jawaban* yanıt* cevab* إجابت* ردك جواب उत्तर জবাব উত্তর* 回答 回复 返答 답변 응답
  private: >-
    contraseña* senha* passe passwort* passwörter парол* sandi şifre* parola* khẩu المرور पासवर्ड পাসওয়ার্ড contactos contatos
    kontakte контакт* 密码 密钥 联系人 パスワード 連絡先 비밀번호 연락처
