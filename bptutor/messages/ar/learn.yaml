title:
  slope: وزن واحد وميله
  step: حجم الخطوة
  chain: سلسلة من حلقتين
  sigmoid: مشتقة الدالة السيجماوية
  fork: التفرّع
  neuron: خلية عصبية
  hidden: خلية مخفية
  network: شبكة كاملة
  matrices: المصفوفات
  softmax: دالة سوفت ماكس
  momentum: الزخم وطريقة آدم
  vanishing: تلاشي التدرجات
  overfitting: فرط المطابقة ومتى نتوقف
  convolution: الالتفاف
  time: عبر الزمن
  exam: الامتحان
where: '{title} {place}'
contents: الانتشار الخلفي بالورقة والقلم
entry:
  n1: 'الأول: {title}'
  n2: 'الثاني: {title}'
  n3: 'الثالث: {title}'
  n4: 'الرابع: {title}'
  n5: 'الخامس: {title}'
  n6: 'السادس: {title}'
  n7: 'السابع: {title}'
  n8: 'الثامن: {title}'
  n9: 'التاسع: {title}'
  n10: 'العاشر: {title}'
  n11: 'الحادي عشر: {title}'
  n12: 'الثاني عشر: {title}'
  n13: 'الثالث عشر: {title}'
  n14: 'الرابع عشر: {title}'
  n15: 'الخامس عشر: {title}'
  n16: 'السادس عشر: {title}'
finished: '{entry} ✓'
pick: اكتب ترتيب الفصل أو كلمة من عنوانه، أو اضغط Enter لتتابع.
no_chapter: ليس هذا فصلاً واحداً بعينه. اكتب ترتيبه في القائمة.
best: 'أفضل نتيجة لك في الامتحان: {score}'
resumed: أهلاً بعودتك. هنا توقفت.
kept: 'حُفظ موضعك. للمتابعة: {command}'
right: صحيح.
wrong: 'ليس بعد، حاول مرة أخرى. إجابتك: {value}'
chose_right: 'نعم: {option}'
chose_wrong: 'اخترت: {option}'
answer_is: 'والصواب: {option}'
option:
  n1: أ) {text}
  n2: ب) {text}
  n3: ج) {text}
  n4: د) {text}
choice:
  up: يحدث ارتفاع.
  down: يحدث انخفاض.
  same: لا يحدث تغير.
  positive: قيمة موجبة.
  negative: قيمة سالبة.
  zero: صفر.
guess: خمّن أفضل تخمين. الخطأ هنا لا يكلفك شيئاً، ويثبّت الجواب في ذهنك.
goal: 'هدفك: {goal}'
reached: بلغت الهدف.
try_another: قارن بين الصفوف وجرّب عدداً آخر.
blew_up: بهذا العدد تكبر النتائج حتى يتعذر حسابها. جرّب غيره.
not_allowed: لا يكون هذا المعامل سالباً. جرّب عدداً آخر.
waiting: اكتب عدداً، أو عملية حسابية تعطي عدداً.
waiting_choice: اكتب حرف أحد الخيارات أو ترتيبه.
unreadable: 'تعذرت قراءة هذا عدداً واحداً. ضع أعداداً مكان الحروف، مثل: {example}'
unknown: لا سؤال مفتوح هنا. يمكنك استعمال المفاتيح المبينة أدناه.
keys: '{first}، {rest}'
key:
  next: التالي Enter
  hint: تلميح h
  show: الجواب show
  skip: تخطي s
  back: رجوع b
  chapters: الفصول c
  more: أسئلة أخرى m
  skills: المهارات skills
  help: مساعدة ?
  quit: خروج q
button:
  next: التالي
  hint: تلميح
  show: اعرض الجواب
  skip: تخطَّ
  back: رجوع
  chapters: الفصول
  more: أسئلة أخرى
  skills: مهاراتي
help:
  answer: الإجابة بعدد أو بعملية حسابية
  next: المتابعة
  hint: 'طلب تلميح: الفكرة، ثم القاعدة، ثم الأعداد'
  show: عرض الجواب مع حله
  skip: ترك هذا السؤال والمتابعة
  back: الرجوع شاشة واحدة
  chapters: عرض الفصول والانتقال إلى أحدها
  more: بدء جولة أخرى
  skills: عرض ما أتقنته
  quit: الخروج مع حفظ تقدمك
column:
  updates: عدد التحديثات
  training: خسارة التدريب
  validation: خسارة التحقق
  plain: دون زخم
  momentum: مع الزخم
  question: السؤال
  yours: إجابتك
  exact: القيمة الدقيقة
skill:
  chain: قاعدة السلسلة
  descent: خطوة انحدار
  out: إخراج الخلية
  fork: التفرّع
  net: صافي الإدخال
  output_delta: دلتا خلية الإخراج
  weight_change: قيمة التعديل على الوزن
  new_weight: الوزن المعدل
  hidden_delta: دلتا الخلية المخفية
  loss: الخسارة
  matrix: تدرجات المصفوفات
  softmax: دالة سوفت ماكس
  momentum: الزخم
  adam: طريقة آدم
  convolution: الالتفاف
  time: عبر الزمن
  forward: الانتشار الأمامي
drill:
  choose: اختر القيم التي تحتاج إليها، فليست كلها لازمة.
  just_mastered: أتقنت هذه المهارة، وستعود إليك من حين إلى آخر.
  more_or_quit: اكتب m لأسئلة أخرى، أو q لتكتفي اليوم.
  score: 'الصحيح من أول محاولة في هذه الجولة: {score}'
  nothing_due: لا مراجعة مستحقة اليوم
  mastered: متقنة، وموعدها {when}
  learning: موعدها {when}
  new: لم تُجرَّب بعد
  activation: 'دالة تنشيط هذه الخلية: {name}'
  level:
    n0: '░░░░ {skill}: {state}'
    n1: '█░░░ {skill}: {state}'
    n2: '██░░ {skill}: {state}'
    n3: '███░ {skill}: {state}'
    n4: '████ {skill}: {state}'
  when:
    today: اليوم
    tomorrow: غداً
    days: خلال أسبوع
    weeks: بعد أسابيع قليلة
  welcome: احسب القيمة المطلوبة في سطر الإدخال حتى أربع منازل عشرية، أو اكتب عمليتها الحسابية.
exam:
  so_far: 'إجاباتك حتى الآن:'
  follows: العلامة بين قوسين لسطر مبني بصواب على خطأ سابق، وهو محسوب لك.
  score: 'درجتك: {score}'
  mistake: 'كتبت: {answer}'
  revisit: 'الفصل الذي يشرح هذا: {chapter}'
  passed: >-
    نجحت، فأنت تتقن الانتشار الخلفي بيدك. ولكي لا تنساه تدرّب بالأمر drill دقائق في أيام متفرقة، وسيبدأ بما أخطأت
    فيه.
  not_yet: >-
    لم تبلغ درجة النجاح، وهي أربعة أخماس. سيبدأ الأمر drill بما فاتك. ثم أعد الامتحان، فأعداده جديدة في كل مرة.
file:
  set_aside: 'تعذرت قراءة تقدمك، فبدأنا من جديد. حُفظ الملف القديم باسم: {file}'
  later: 'لن يُحفظ شيء هذه المرة. كتب تقدمَك إصدار أحدث، فحدّث البرنامج لتتابع منه. تُرك الملف كما هو: {file}'
  unsaved: 'يتعذر حفظ تقدمك في {file}. لحفظه في مكان آخر اضبط XDG_DATA_HOME على مجلد لك. السبب: {problem}'
