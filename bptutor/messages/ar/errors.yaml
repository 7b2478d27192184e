# Error messages in Arabic, model-written, by their English. messages/translation.py has the rules,
# and `python tests/error_templates.py` lists what is missing or stale.
"'bptutor learn --list' has their numbers.":
  "أرقام الفصول يعرضها الأمر 'bptutor learn --list'."
"'bptutor new 2-3-1' shows a whole network, and 'bptutor new graph' a formula.":
  "يعرض الأمر 'bptutor new 2-3-1' شبكة كاملة، ويعرض الأمر 'bptutor new graph' صيغة."
"'bptutor run' shows the quantities that it has.":
  "يعرض الأمر 'bptutor run' الكميات الموجودة فيها."
"'bptutor run' works the steps from stated gradients.":
  "يحسب الأمر 'bptutor run' الخطوات من التدرجات المعطاة."
"'data' needs a 'file' and a 'target'":
  "يحتاج المفتاح 'data' إلى 'file' وإلى 'target'"
"'encoding' does not fit the network":
  "المفتاح 'encoding' لا يوافق الشبكة"
"'examples' must be a list of examples":
  "يجب أن يكون 'examples' قائمة أمثلة"
"'examples' stands beside 'input' or 'target'":
  "ورد 'examples' مع 'input' أو 'target'"
"'given' states values for one exercise only":
  "قيم 'given' تخص تمريناً واحداً فقط"
"'given' states values for one exercise, and cannot be trained":
  "قيم 'given' تخص تمريناً واحداً، فلا يمكن التدريب بها"
"'given' states {0} for one exercise, and cannot be trained":
  "يحدد 'given' قيمة {0} لتمرين واحد، فلا يمكن التدريب بها"
"'graph' must be a list of lines":
  "يجب أن يكون 'graph' قائمة أسطر"
"'layers' must be a list of layers":
  "يجب أن يكون 'layers' قائمة طبقات"
"'optimizer' has no name":
  "لم يُذكر اسم في 'optimizer'"
"'previous_db' is for a layer with a bias":
  "المفتاح 'previous_db' لطبقة لها محفز"
"'previous_dw' has another shape than the weights":
  "شكل 'previous_dw' يخالف شكل الأوزان"
"'scale' cannot be 0":
  "لا يصح أن يكون 'scale' صفراً"
"'updated_weights' does not work with a batch":
  "الخيار 'updated_weights' لا يعمل مع دفعة"
"'updated_weights' needs a learning rate":
  "يحتاج الخيار 'updated_weights' إلى معامل تعلم"
"'{0}' cannot be {1}":
  "لا يصح أن تكون قيمة '{0}' هي {1}"
"'{0}' does not go with '{1}'":
  "المفتاح '{0}' لا يجتمع مع '{1}'"
"'{0}' has {1} row(s) of {2} number(s), but the layer has {3} input(s)":
  "عدد الصفوف في '{0}' هو {1} وطول كل صف {2}، لكن عدد إدخالات الطبقة {3}"
"'{0}' has {1} value(s), but the layer has {2} unit(s)":
  "عدد القيم في '{0}' هو {1}، لكن عدد خلايا الطبقة {2}"
"'{0}' has {1} value(s), but the network has {2} input(s)":
  "عدد القيم في '{0}' هو {1}، لكن عدد إدخالات الشبكة {2}"
"'{0}' has {1} value(s), but the network has {2} output(s)":
  "عدد القيم في '{0}' هو {1}، لكن عدد إخراجات الشبكة {2}"
"'{0}' is empty":
  "لا شيء في '{0}'"
"'{0}' must be a list":
  "يجب أن يكون '{0}' قائمة"
"'{0}' needs a validation set":
  "يحتاج '{0}' إلى مجموعة تحقق"
"'{0}' stands beside 'data'":
  "ورد '{0}' مع 'data'"
"--column {0} names no question":
  "الخيار `--column {0}` لا يسمي سؤالاً"
"--column {0} {1}":
  "`--column {0} {1}`"
"--layout is for a gradebook":
  "الخيار `--layout` خاص بسجل الدرجات"
"--layout, --column and --accept-guess are for a practice set":
  "الخيارات `--layout, --column, --accept-guess` خاصة بمجموعة تمارين"
"a '(' is never closed":
  "قوس مفتوح لم يُغلق"
"a '{0}' is missing":
  "تنقص العلامة '{0}'"
"A book's own go under 'names' or 'notation'.":
  "أما أسماء كتابك فتُكتب تحت 'names' أو 'notation'."
"a class table":
  "جدول إجابات الطلاب"
"a column's name":
  "اسم العمود"
"a comma in {0} may be a decimal comma or separate two numbers":
  "الفاصلة في {0} قد تكون عشرية وقد تفصل بين عددين"
"a dash here may be a minus sign or start a list item":
  "الشرطة هنا قد تكون إشارة سالب وقد تبدأ عنصراً في قائمة"
"a graph has no examples to hold out":
  "ليس للمخطط أمثلة يمكن حجبها"
"a graph has no inputs to predict from: that takes 'layers'":
  "ليس للمخطط إدخالات يُتنبأ منها، فذلك يحتاج إلى 'layers'"
"a graph has no setting {0}, which is for 'layers'":
  "ليس للمخطط الإعداد {0}، فهو خاص بشبكات 'layers'"
"A graph's inputs and targets go under 'given', and its loss is its last line.":
  "تُكتب إدخالات المخطط وقيمه المرغوبة تحت 'given'، وخسارته هي سطره الأخير."
"a key here is not a plain word":
  "أحد المفاتيح هنا ليس كلمة بسيطة"
"a key needs a colon and then a space":
  "يحتاج المفتاح إلى نقطتين تليهما مسافة"
"a lesson in symbols has no numbers for a workbook":
  "ليس في الدرس بالرموز أعداد لجدول حسابات"
"a line":
  "السطر"
"a line of 'graph'":
  "كل سطر من 'graph'"
"a line that follows cannot earn {0}":
  "لا يصح أن يكون نصيب السطر التابع {0}"
"a list of numbers is needed here":
  "المطلوب هنا قائمة أعداد"
"a list of numbers is needed here, not a matrix":
  "المطلوب هنا قائمة أعداد لا مصفوفة"
"a name":
  "الاسم"
"A negative number takes only whole powers, and 0 no negative one.":
  "لا يُرفع العدد السالب إلا إلى أس صحيح، ولا يُرفع الصفر إلى أس سالب."
"a number":
  "عدد"
"a PDF needs the 'pdf' extra":
  "تحتاج كتابة PDF إلى الإضافة 'pdf'"
"a PDF that was made or changed elsewhere":
  "ملف PDF أُنشئ أو عُدّل في برنامج آخر"
"a practice set":
  "مجموعة تمارين"
"a quote opens in this row and is not closed, so the rows below would be lost in one cell":
  "في هذا الصف علامة تنصيص لم تُغلق، فتضيع الصفوف التالية في خانة واحدة"
"a scenario in a browser cannot name a file":
  "لا يمكن لمسألة في المتصفح أن تشير إلى ملف"
"a scenario in symbols has no numbers to follow":
  "ليس في المسألة بالرموز أعداد يمكن تتبعها"
"a scenario with answers":
  "مسألة فيها إجابات"
"a search for a slip is not resumed":
  "البحث عن غلطة لا يُستأنف"
"a second document starts here":
  "تبدأ هنا وثيقة ثانية"
"a sheet of answers":
  "ورقة إجابات"
"a spreadsheet":
  "جدول حسابات"
"a target is past 1e150":
  "إحدى القيم المرغوبة تتجاوز `1e150`"
"a vector of {0}":
  "متجه طوله {0}"
"A weight is named w(from,to).":
  "يُسمى الوزن بمصدره ثم وجهته، هكذا: `w(from,to)`."
"a {0} file cannot be read as answers":
  "لا يمكن أن تُقرأ إجابات من ملف من نوع {0}"
"a {0}×{1} matrix":
  "مصفوفة `{0}×{1}`"
"activation '{0}' and loss '{1}' do not fit":
  "دالة التنشيط '{0}' لا توافق الخسارة '{1}'"
"Adam's own is 'beta1', under 'optimizer'.":
  "نظيره في طريقة آدم هو 'beta1'، تحت 'optimizer'."
"Add 'bias'.":
  "أضف 'bias'."
"Add 'given' and 'graph'.":
  "أضف 'given' ومعه 'graph'."
"Add 'input', or state every output of one layer.":
  "أضف 'input'، أو اذكر كل إخراجات إحدى الطبقات."
"Add 'learning_rate', or use 'old_weights'.":
  "أضف 'learning_rate'، أو استعمل 'old_weights'."
"Add 'validation: 0.2'.":
  "أضف 'validation: 0.2'."
"Add --gradebook FILE.":
  "أضف `--gradebook FILE`."
"Add a 'graph' whose last line is the loss.":
  "أضف 'graph' يكون سطره الأخير هو الخسارة."
"Add a 'graph', or a 'learning_rate' and the gradient of each learned value.":
  "أضف 'graph'، أو أضف 'learning_rate' وتدرج كل قيمة متعلَّمة."
"Add a first row such as 'name,id'.":
  "أضف صفاً أول مثل 'name,id'."
"Add a line to it, or run 'bptutor drill' alone.":
  "أضف إليها سطراً، أو شغّل 'bptutor drill' وحده."
"Add it in set.yaml, or make the set with Canvas's own export as --roster.":
  "أضفه في `set.yaml`، أو أنشئ المجموعة من الملف الذي يصدّره Canvas بالخيار `--roster`."
"Add it to --ask.":
  "أضفه إلى `--ask`."
"Add one beside the target.":
  "أضف عموداً إلى جانب عمود القيمة المرغوبة."
"Add one for each student.":
  "أضف صفاً لكل طالب."
"Add one to each of the students in set.yaml, or make the set with --roster.":
  "أضف أحدها لكل طالب في `set.yaml`، أو أنشئ المجموعة بالخيار `--roster`."
"Add one, such as 'input: [0.1, 0.2]'.":
  "أضفه، مثل 'input: [0.1, 0.2]'."
"Add one, such as 'name: adam'.":
  "أضفه، مثل 'name: adam'."
"Add one, such as 0.1.":
  "أضفه، مثل `0.1`."
"Add one, such as 0.5.":
  "أضفه، مثل `0.5`."
"Add one.":
  "أضف ما ينقص."
"Add or rename columns, to have: {0}.":
  "أضف أعمدة أو غيّر أسماءها لتكون: {0}."
"Add the ')'.":
  "أضف قوس الإغلاق."
"Add the inputs.":
  "أضف الإدخالات."
"Add them.":
  "أضفها."
"an answer sheet":
  "ورقة إجابات"
"an entry of 'encoding'":
  "كل عنصر من 'encoding'"
"an option needs a whole number":
  "يحتاج الخيار إلى عدد صحيح"
"Ask for forward mode, as in 'forward: {0}'.":
  "اطلب النمط الأمامي، مثل 'forward: {0}'."
"Ask for it in the form, or make the set with --roster.":
  "اسأل عنه في الاستمارة، أو أنشئ المجموعة بالخيار `--roster`."
"Ask for something else.":
  "اطلب شيئاً آخر."
"Ask for the right one.":
  "اطلب الملف الصحيح."
"at {0} the graph is past the limit of {1} quantities":
  "عند {0} يتجاوز عدد كميات المخطط الحد الأقصى {1}"
"Axis 0 runs down a column, and axis 1 along a row.":
  "المحور صفر يمتد نزولاً في العمود، والمحور واحد على طول الصف."
"Biases go under 'bias'.":
  "تُكتب المحفزات تحت 'bias'."
"Call it 'learning_rate' or 'momentum', whichever your book means.":
  "سمّه 'learning_rate' أو 'momentum'، بحسب ما يقصده كتابك."
"Call it 'learning_rate'.":
  "سمّه 'learning_rate'."
"cannot compare {0}":
  "تتعذر مقارنة {0}"
"cannot give the points {0}":
  "لا يمكن توزيع الدرجات هكذا: {0}"
"cannot learn {0}, which is not a given":
  "لا يمكن تعلّم {0}، فهو ليس من المعطيات"
"cannot make {0} variants":
  "لا يصح أن يكون عدد النماذج {0}"
"cannot print {0} digits":
  "لا يصح أن يكون عدد المنازل {0}"
"cannot read on from {0}":
  "تتعذر القراءة ابتداءً من {0}"
"cannot read this file ({0})":
  "تتعذر قراءة هذا الملف ({0})"
"cannot serve on port {0} ({1})":
  "يتعذر التشغيل على المنفذ {0} ({1})"
"cannot tell the output and the target in the loss {0}":
  "يتعذر تمييز الإخراج من القيمة المرغوبة في الخسارة {0}"
"cannot trace {0} updates":
  "لا يصح أن يكون عدد التحديثات {0}"
"cannot use this folder ({0})":
  "يتعذر استعمال هذا المجلد ({0})"
"cannot write the format {0}":
  "تتعذر الكتابة بالتنسيق {0}"
"cannot write the output ({0})":
  "تتعذر كتابة الناتج ({0})"
"cannot write the site ({0})":
  "تتعذر كتابة الموقع ({0})"
"cannot write this file":
  "تتعذر كتابة هذا الملف"
"cannot write this file ({0})":
  "تتعذر كتابة هذا الملف ({0})"
"Canvas finds students by id, and {0} has none":
  "يتعرف Canvas على الطلاب بأرقامهم، ولا رقم للطالب {0}"
"Change its 'optimizer', 'learning_rate' or 'momentum' instead.":
  "غيّر بدلاً من ذلك 'optimizer' أو 'learning_rate' أو 'momentum'."
"Change the givens, or add a small constant to the divisor.":
  "غيّر المعطيات، أو أضف إلى المقام ثابتاً صغيراً."
"Change the givens, so that it is 0 or more.":
  "غيّر المعطيات ليصبح صفراً أو أكثر."
"Change the givens, so that it is above 0.":
  "غيّر المعطيات ليصبح أكبر من صفر."
"Change the numbers under 'given', and see its values with 'bptutor run'.":
  "غيّر الأعداد تحت 'given'، واعرض قيمه بالأمر 'bptutor run'."
"Check its commas.":
  "راجع الفواصل."
"Check its spelling.":
  "راجع كتابة الاسم."
"Check that each bracket and quote is closed, with commas between the items.":
  "تأكد من إغلاق كل قوس وكل علامة تنصيص، ومن وجود فواصل بين العناصر."
"Check that the folder exists, has room and may be written to.":
  "تأكد من أن المجلد موجود، وفيه متسع، ويُسمح بالكتابة فيه."
"Check the brackets.":
  "راجع الأقواس."
"Check the path, or see 'bptutor list'.":
  "راجع المسار، أو انظر ما يعرضه 'bptutor list'."
"Check the path.":
  "راجع المسار."
"Check this line's indentation and its colon.":
  "راجع إزاحة هذا السطر والنقطتين فيه."
"Check where it is sent.":
  "راجع الوجهة التي يُرسل إليها."
"Choose another --step, --unit or --update.":
  "اختر قيمة أخرى لأحد الخيارات `--step, --unit, --update`."
"Choose another folder, or add --force.":
  "اختر مجلداً آخر، أو أضف `--force`."
"Choose another loss.":
  "اختر دالة خسارة أخرى."
"Choose another name, or add --force.":
  "اختر اسماً آخر، أو أضف `--force`."
"Choose another name, or make it writable.":
  "اختر اسماً آخر، أو اسمح بالكتابة فيه."
"Choose another name.":
  "اختر اسماً آخر."
"Choose another with --port.":
  "اختر منفذاً آخر بالخيار `--port`."
"Choose another.":
  "اختر غيره."
"Close the quote (\"), or remove it.":
  "أغلق علامة التنصيص المزدوجة، أو احذفها."
"column {0} has numbers past 1e150":
  "في العمود {0} أعداد تتجاوز `1e150`"
"column {0} has percentages, and {1} may be one or a fraction":
  "في العمود {0} نسب مئوية، والقيمة {1} قد تكون نسبة مئوية وقد تكون كسراً"
"column {0} is text with {1} different values in {2} rows":
  "العمود {0} نصي، وعدد قيمه المختلفة {1} وعدد صفوفه {2}"
"column {0} never had {1}":
  "لم ترد في العمود {0} قط القيمة {1}"
"column {0} takes the inputs past the limit of {1} cells":
  "بالعمود {0} يتجاوز عدد خانات الإدخال الحد الأقصى {1}"
"column {0}: {w1}":
  "العمود {0}: {w1}"
"Copy it from the worksheet's title.":
  "انسخ رقمه من عنوان ورقة العمل."
"Delete the rows and columns beyond the table.":
  "احذف الصفوف والأعمدة الواقعة خارج الجدول."
"Did you mean '{0}'?":
  "هل تقصد '{0}'؟"
"Download the Responses report of this set's quiz, with 'response' ticked.":
  "نزّل تقرير Responses لاختبار هذه المجموعة، مع تحديد الخانة 'response'."
"Download with 'question text' ticked.":
  "نزّله مع تحديد الخانة 'question text'."
"duplicate key '{0}', first written on line {1}":
  "المفتاح '{0}' مكرر، وقد ورد أولاً في السطر {1}"
"duplicate key {0}":
  "تكرر المفتاح {0}"
"duplicate name for {0}":
  "ورد أكثر من اسم للكمية {0}"
"Each unit needs a row of {0} number(s) in its own brackets, with decimal points, not commas.":
  "تحتاج كل خلية إلى صف طوله {0} بين قوسين خاصين به، بنقاط عشرية لا بفواصل."
"End on a loss, such as 'loss = sum({0}^2)'.":
  "اختم بخسارة، مثل 'loss = sum({0}^2)'."
"End the name in one of: {0}.":
  "اختم الاسم بأحد هذه الامتدادات: {0}."
"Enter the students' answers.":
  "أدخل إجابات الطلاب."
"Error: {w0}":
  "خطأ: {w0}"
"example {0}":
  "المثال {0}"
"Fill in the target column.":
  "املأ عمود القيمة المرغوبة."
"Fill them in.":
  "املأها."
"For @, each row on the left must be as long as a column on the right.":
  "في ضرب المصفوفات يجب أن يساوي طولُ صف الأولى طولَ عمود الثانية."
"For a power, write {0}e{1}.":
  "إن أردت قوة للعشرة فاكتب `{0}e{1}`."
"For a product, write '{0} * {1}', or @ between arrays.":
  "إن أردت الضرب فاكتب '{0} * {1}'، أو ضع `@` بين المصفوفات."
"forward mode cannot start from {0}":
  "لا يمكن أن يبدأ النمط الأمامي من {0}"
"Give a path, such as 'lesson.{0}'.":
  "اذكر مساراً، مثل 'lesson.{0}'."
"Give a row for each input.":
  "اكتب صفاً لكل إدخال."
"Give a row of numbers for each unit.":
  "اكتب صفاً من الأعداد لكل خلية."
"Give a total, such as 10, or whole points for some questions, such as delta=2.":
  "اذكر مجموعاً، مثل `10`، أو درجات صحيحة لبعض الأسئلة، مثل `delta=2`."
"Give each a name of its own.":
  "أعطِ كلاً منهما اسماً خاصاً به."
"Give each line one name and one formula.":
  "اجعل لكل سطر اسماً واحداً وصيغة واحدة."
"Give each name a number under 'given'.":
  "أعطِ كل اسم عدداً تحت 'given'."
"Give each row a number for each input.":
  "ضع في كل صف عدداً لكل إدخال."
"Give each student one row, with an id of their own.":
  "اجعل لكل طالب صفاً واحداً ورقماً خاصاً به."
"Give every row the same length, with 'none' for a missing connection.":
  "اجعل الصفوف كلها بطول واحد، واكتب 'none' مكان الوصلة الغائبة."
"Give every row the same length.":
  "اجعل الصفوف كلها بطول واحد."
"Give every value a number, and leave out --symbols; or write .pdf, .html or .md.":
  "أعطِ كل قيمة عدداً واحذف `--symbols`، أو اكتب ملفاً من أحد الأنواع `.pdf, .html, .md`."
"Give it 'weights', or 'units' for random ones.":
  "أعطها 'weights'، أو 'units' لتكون أوزانها عشوائية."
"Give it 1 to {0} characters.":
  "اجعل عدد حروفه من واحد إلى {0}."
"Give it a header row and a row of data.":
  "ضع فيه صف عناوين وصف بيانات."
"Give it a number, a list such as [1, 2], a list of rows, or 'any' for a lesson in symbols.":
  "أعطه عدداً، أو قائمة مثل `[1, 2]`، أو قائمة صفوف، أو 'any' لدرس بالرموز."
"Give it a number.":
  "أعطه عدداً."
"Give it a value under 'given', or '{0}: any' for a lesson in symbols.":
  "أعطه قيمة تحت 'given'، أو اكتب '{0}: any' لدرس بالرموز."
"Give it numbers, such as [0.1, 0.2].":
  "ضع فيه أعداداً، مثل `[0.1, 0.2]`."
"Give it one (0 keeps its weights), or set 'learning_rate' at the top.":
  "أعطها معاملاً (الصفر يُبقي أوزانها على حالها)، أو اضبط 'learning_rate' في أعلى الملف."
"Give it one output for each, and keep text to a single target.":
  "اجعل لكل عمود إخراجاً، ولا تستعمل النص إلا مع عمود مرغوب واحد."
"Give it to every one.":
  "اذكره في الأمثلة كلها."
"Give one for each input, with decimal points, not commas.":
  "اكتب قيمة لكل إدخال، بنقاط عشرية لا بفواصل."
"Give one for each output, with decimal points, not commas.":
  "اكتب قيمة لكل إخراج، بنقاط عشرية لا بفواصل."
"Give one for each unit, with decimal points, not commas.":
  "اكتب قيمة لكل خلية، بنقاط عشرية لا بفواصل."
"Give one number for each unit, or one without brackets for all.":
  "اكتب عدداً لكل خلية، أو عدداً واحداً بلا أقواس للجميع."
"Give one whole number, such as 2.":
  "اكتب عدداً صحيحاً واحداً، مثل `2`."
"Give sizes of 1 or more.":
  "اجعل كل بُعد واحداً أو أكثر."
"Give the last layer 'activation: {0}', or set 'loss: binary_cross_entropy'.":
  "أعطِ الطبقة الأخيرة 'activation: {0}'، أو اضبط 'loss: binary_cross_entropy'."
"Give the last layer 'activation: {0}'.":
  "أعطِ الطبقة الأخيرة 'activation: {0}'."
"Give the last layer a unit for each class, or one unit for a number.":
  "اجعل في الطبقة الأخيرة خلية لكل فئة، أو خلية واحدة إن كان المطلوب عدداً."
"Give the new value a name of its own, as h1 follows h0.":
  "أعطِ القيمة الجديدة اسماً خاصاً بها، كما يأتي `h1` بعد `h0`."
"Give the number of zeros on each side.":
  "اذكر عدد الأصفار في كل جانب."
"Give the size of each layer, such as 2-3-1, or 'graph'.":
  "اذكر حجم كل طبقة، مثل `2-3-1`، أو اكتب 'graph'."
"Give them in this order: {0}.":
  "اكتبها بهذا الترتيب: {0}."
"Give them the same shape, or write @ for a matrix product.":
  "اجعلهما بشكل واحد، أو اكتب `@` لضرب المصفوفات."
"Give this layer another activation.":
  "أعطِ هذه الطبقة دالة تنشيط أخرى."
"Give up to {0} values, as in momentum=0,0.9.":
  "اذكر قيماً لا يزيد عددها على {0}، مثل `momentum=0,0.9`."
"Group them into a few kinds: the limit is {0}.":
  "اجمعها في أصناف قليلة، فالحد الأقصى {0}."
"Head each one like out(H1).":
  "اجعل عنوان كل عمود مثل `out(H1)`."
"Head each update, starting with 'Update {0}'.":
  "ضع عنواناً لكل تحديث، بدءاً من 'Update {0}'."
"Head it 'Update {0}', or keep one try.":
  "اجعل عنوانه 'Update {0}'، أو أبقِ محاولة واحدة."
"Head it 'Update {0}', or use --updates {1}.":
  "اجعل عنوانه 'Update {0}'، أو استعمل `--updates {1}`."
"Head its columns 'name' and 'id'.":
  "اجعل عنوان عموديها 'name' ثم 'id'."
"If a spreadsheet or another program has it open, close it and try again.":
  "إن كان مفتوحاً في برنامج جداول أو غيره فأغلقه وأعد المحاولة."
"If it is right, add --accept-guess.":
  "إن كان صحيحاً فأضف `--accept-guess`."
"If the last layer's weights are transposed, set 'weight_rows' under 'conventions'.":
  "إن كانت أوزان الطبقة الأخيرة منقولة فاضبط 'weight_rows' تحت 'conventions'."
"ignore: [{0}]":
  "`ignore: [{0}]`"
"In 'layers' each layer is fed by the one before it alone.":
  "في 'layers' لا تأخذ كل طبقة إلا من الطبقة التي قبلها."
"in {0}, {1} is not known":
  "في {0}، الاسم {1} غير معروف"
"in {0}, {w1}":
  "في {0}، {w1}"
"Indent with spaces.":
  "استعمل المسافات للإزاحة."
"Indices start at 1.":
  "يبدأ الترقيم من واحد."
"input {0} is missing":
  "الإدخال {0} مفقود"
"Inside double quotes a backslash starts an escape: use single quotes.":
  "للشرطة المائلة العكسية معنى خاص داخل التنصيص المزدوج، فاستعمل التنصيص المفرد."
"Install bptutor's 'fast' extra, or use the numpy backend.":
  "ثبّت الإضافة 'fast' للبرنامج، أو استعمل المحرك numpy."
"Install it with: pip install 'bptutor[pdf]'":
  "ثبّتها بالأمر: `pip install 'bptutor[pdf]'`"
"Is one of them transposed?":
  "هل كُتب منقول أحدهما بدلاً منه؟"
"It goes under a layer in 'layers', indented.":
  "مكانه تحت إحدى طبقات 'layers'، مع إزاحة."
"It goes under {0}, indented.":
  "مكانه تحت {0}، مع إزاحة."
"It has more than one meaning here: write {0}.":
  "له هنا أكثر من معنى، فاكتب {0}."
"It has none.":
  "ليس لها خيارات."
"It is minus {0} under this sign of δ: ask for that.":
  "هو سالب {0} بحسب إشارة دلتا هنا، فاطلب ذاك."
"It is not learned: add 'learn: [{0}]'.":
  "هذه القيمة لا تُتعلَّم، فأضف 'learn: [{0}]'."
"It stops after update {0}: set 'updates: {1}'.":
  "تنتهي المسألة بعد التحديث {0}، فاضبط 'updates: {1}'."
"It stops by 'epochs' or 'stop_below'.":
  "يتوقف تدريبه بحسب 'epochs' أو 'stop_below'."
"Its entries run from {0} to {1}.":
  "عناصره من {0} إلى {1}."
"Its options are {0}.":
  "خياراتها هي {0}."
"Its slope is 0 wherever it has one, so no gradient can pass back through it.":
  "مشتقتها صفر حيثما وُجدت، فلا يمر عبرها أي تدرج إلى الخلف."
"Keep a number to {0} characters.":
  "لا تزد خانات العدد على {0}."
"Keep numbers below 1e308.":
  "أبقِ الأعداد دون `1e308`."
"Keep one of the two, or give the later a name of its own, as h1 follows h0.":
  "أبقِ أحدهما، أو أعطِ الثاني اسماً خاصاً به، كما يأتي `h1` بعد `h0`."
"Keep one of the two.":
  "أبقِ أحدهما فقط."
"Keep one row.":
  "أبقِ صفاً واحداً."
"Keep the one to differentiate.":
  "أبقِ الذي تريد اشتقاقه."
"Keep these, in this order, or head them so: {0}.":
  "أبقِ هذه الأعمدة بهذا الترتيب، أو ضع لها هذه العناوين: {0}."
"Lay it out like the scenario's weights.":
  "رتّبها كما رُتبت أوزان المسألة."
"layer {0}":
  "الطبقة {0}"
"layer {0} has no weights":
  "لا أوزان للطبقة {0}"
"layer {0} has weights for {1} unit(s), but 'units' says otherwise":
  "عدد خلايا الطبقة {0} بحسب أوزانها {1}، لكن 'units' يخالف ذلك"
"Line {0}: {w1}.":
  "السطر {0}: {w1}."
"List 1 to {0} (the limit), each starting with '- weights:' or '- units:'.":
  "اذكر من طبقة واحدة إلى {0} (وهو الحد الأقصى)، تبدأ كل منها هكذا '- weights:' أو هكذا '- units:'."
"List 1 to {0} (the limit), each such as '- q = x + y'.":
  "اذكر من سطر واحد إلى {0} (وهو الحد الأقصى)، كل منها مثل '- q = x + y'."
"List numbers, or vectors of one length.":
  "اذكر أعداداً، أو متجهات بطول واحد."
"List one entry for each input unit, and one label or target for each output.":
  "اذكر عنصراً لكل خلية إدخال، وفئة أو قيمة مرغوبة لكل إخراج."
"List the givens that an update moves, as in 'learn: [{0}]'.":
  "اذكر المعطيات التي يغيّرها التحديث، مثل 'learn: [{0}]'."
"List the givens that may move, as in 'learn: [{0}]', and add a 'learning_rate'.":
  "اذكر المعطيات التي يجوز أن تتغير، مثل 'learn: [{0}]'، وأضف 'learning_rate'."
"List whole givens: {0}.":
  "اذكر معطيات كاملة: {0}."
"Look for a division by zero or an overflow.":
  "ابحث عن قسمة على صفر أو عدد أكبر مما يمكن تمثيله."
"loss 'cross_entropy' needs targets that add up to 1":
  "تحتاج الخسارة 'cross_entropy' إلى قيم مرغوبة مجموعها واحد"
"loss 'output' has no target to train towards":
  "ليس للخسارة 'output' قيمة مرغوبة يتجه إليها التدريب"
"loss 'output' needs a single output":
  "تحتاج الخسارة 'output' إلى إخراج واحد"
"loss 'output' takes no target":
  "الخسارة 'output' لا تأخذ قيمة مرغوبة"
"loss '{0}' needs targets from 0 to 1":
  "تحتاج الخسارة '{0}' إلى قيم مرغوبة من صفر إلى واحد"
"Mark it by hand, or type it in.":
  "صحّحه يدوياً، أو انقل إجاباته كتابةً."
"Match them.":
  "اجعلهما متطابقين."
"Moodle finds students by ID number, email or username, and this class has none of them for everybody":
  "يتعرف Moodle على الطلاب بالرقم أو البريد أو اسم المستخدم، وليس أي منها متوفراً لجميع الطلاب"
"Move 'input' and 'target' into the list.":
  "انقل 'input' ومعه 'target' إلى القائمة."
"Move it, or name another folder.":
  "انقله، أو اختر مجلداً آخر."
"Move its line up.":
  "انقل سطره إلى أعلى."
"Name a column by its position, from 1 to {0}.":
  "حدد العمود بموضعه، من واحد إلى {0}."
"Name a file in a folder that exists.":
  "اذكر ملفاً في مجلد موجود."
"Name a file of scenarios/, such as v01.":
  "اذكر ملفاً من المجلد `scenarios/`، مثل `v01`."
"Name a folder that has room and may be written to.":
  "اذكر مجلداً فيه متسع ويُسمح بالكتابة فيه."
"Name a sheet after the scenario; 'check --blank' writes one to fill in.":
  "اذكر ورقة إجابات بعد اسم المسألة. يكتب الأمر 'check --blank' ورقة لتملأها."
"Name its unit, as in {0}({1}).":
  "اذكر خليته، مثل `{0}({1})`."
"Name one given number, such as {0}.":
  "اذكر عدداً واحداً من المعطيات، مثل {0}."
"Name one such as {0}.":
  "اذكر اسماً مثل {0}."
"Name the one that 'practice' wrote.":
  "اذكر المجلد الذي كتبه الأمر 'practice'."
"Name the scenario as it was, or start afresh without --resume.":
  "اذكر المسألة كما كانت، أو ابدأ من جديد دون `--resume`."
"Name the set's folder.":
  "اذكر مجلد المجموعة."
"Name the table, and its target column.":
  "اذكر الجدول وعمود القيمة المرغوبة فيه."
"Names look like {0} or grad({1}), and case matters.":
  "تُكتب الأسماء مثل {0} أو `grad({1})`، ويختلف الحرف الكبير عن الصغير."
"Names look like {0}.":
  "تُكتب الأسماء مثل {0}."
"nesting is past the limit of {0}":
  "يتجاوز عمق التداخل الحد الأقصى {0}"
"no column holds responses with this set's {0} parts":
  "لا عمود يضم إجابات بعدد أجزاء هذه المجموعة، وهو {0}"
"no column is left for the inputs":
  "لم يبقَ عمود للإدخالات"
"no column is named after a quantity":
  "لا عمود يحمل اسم كمية"
"no part of the lesson is left":
  "لم يبقَ شيء من الدرس"
"no row has a target":
  "ليس في أي صف قيمة مرغوبة"
"no row is filled in":
  "لم يُملأ أي صف"
"no variant could be found with every line clear of its corners, and the gradients clear of zero":
  "لم يُعثر على نموذج تبتعد كل أسطره عن نقاط الانكسار وتبتعد تدرجاته عن الصفر"
"no variant could be found with every unit unsaturated and every δ clear of zero":
  "لم يُعثر على نموذج كل خلاياه غير مشبعة وكل دلتا فيه بعيدة عن الصفر"
"Not answered: {w0}":
  "بلا إجابة: {w0}"
"Not marked ({0}): {w1}":
  "لم يُصحَّح ({0}): {w1}"
"notation 'fausett' has letters for one hidden layer":
  "حروف الترميز 'fausett' تكفي لطبقة مخفية واحدة"
"nothing can be worked out from what is given":
  "لا يمكن حساب شيء من المعطيات"
"nothing in the column shows whether {0} has decimals or thousands":
  "ليس في العمود ما يبين هل الفاصل في {0} عشري أم للآلاف"
"numba does not work here ({0})":
  "المكتبة numba لا تعمل هنا ({0})"
"numba is not installed":
  "المكتبة numba غير مثبتة"
"Numbers go under a layer in 'layers', and a word such as 'fixed' under 'conventions'.":
  "تُكتب الأعداد تحت إحدى طبقات 'layers'، وتُكتب كلمة مثل 'fixed' تحت 'conventions'."
"one of the {0}":
  "أحد عناصر {0}"
"only some examples have '{0}'":
  "لم يرد '{0}' إلا في بعض الأمثلة"
"Only the layer just before feeds a layer: for a skip connection, write a 'graph'.":
  "لا تأخذ الطبقة إلا من الطبقة التي قبلها مباشرة. ولوصلة تتخطى الطبقات اكتب 'graph'."
"Open it in a spreadsheet, and save it again with no password.":
  "افتحه في برنامج جداول، واحفظه من جديد بلا كلمة مرور."
"optimizer '{0}' takes no momentum":
  "طريقة التحسين '{0}' لا تأخذ معامل زخم"
"Otherwise choose another name, or add --force.":
  "وإلا فاختر اسماً آخر، أو أضف `--force`."
"outer takes two vectors, not {w0} and {w1}":
  "تأخذ الدالة outer متجهين، والمعطى {w0} مع {w1}"
"padding {0} does not suit this kernel":
  "الحشو {0} لا يناسب هذه النواة"
"Press Enter to leave a question blank.":
  "اضغط مفتاح الإدخال لتترك السؤال فارغاً."
"Put all the rows on one sheet, or hide the sheet that is not wanted.":
  "ضع الصفوف كلها في ورقة واحدة، أو أخفِ الورقة التي لا تريدها."
"Put back a copy of it, or start afresh.":
  "أعد نسخة منه، أو ابدأ من جديد."
"Put each row in brackets, with any minus against its number: - [-0.33, 0.07]":
  "ضع كل صف بين قوسين، وألصق إشارة السالب بعددها: `- [-0.33, 0.07]`"
"Put it beside 'optimizer'.":
  "ضعه إلى جانب 'optimizer'."
"Put many examples in a CSV under 'data', for 'bptutor train'.":
  "ضع الأمثلة الكثيرة في ملف CSV تحت 'data'، ليستعملها 'bptutor train'."
"Put ours first: \"{0}\": {1}":
  "ضع اسم البرنامج أولاً: `\"{0}\": {1}`"
"Put quotes around numbers with a decimal comma.":
  "ضع الأعداد ذات الفاصلة العشرية بين علامتي تنصيص."
"Put quotes around the name.":
  "ضع الاسم بين علامتي تنصيص."
"Put text that holds a colon in quotes.":
  "ضع النص الذي فيه نقطتان بين علامتي تنصيص."
"Put the input first.":
  "ضع الإدخال أولاً."
"Put × or a comma between them.":
  "ضع بينهما علامة ضرب أو فاصلة."
"Remove 'folds' and 'validation'.":
  "احذف 'folds' وكذلك 'validation'."
"Remove 'forward'.":
  "احذف 'forward'."
"Remove 'units', or mend the weights.":
  "احذف 'units'، أو صحّح الأوزان."
"Remove 'validation'.":
  "احذف 'validation'."
"Remove it.":
  "احذفه."
"Remove one of the two.":
  "احذف أحدهما."
"Remove the '---' above it.":
  "احذف السطر '---' الذي فوقها."
"Remove the extra ones, or put quotes around numbers with a decimal comma.":
  "احذف الزائد منها، أو ضع الأعداد ذات الفاصلة العشرية بين علامتي تنصيص."
"Remove the target, or choose another loss.":
  "احذف القيمة المرغوبة، أو اختر دالة خسارة أخرى."
"Rename one.":
  "غيّر اسم أحدهما."
"Run 'npm install pyodide@{0}', and name the folder node_modules/pyodide.":
  "شغّل 'npm install pyodide@{0}'، ثم اذكر المجلد `node_modules/pyodide`."
"Save it as UTF-8 text.":
  "احفظه نصاً بترميز `UTF-8`."
"Say which example of the batch, as in {0}.":
  "حدد أي مثال من الدفعة تريد، مثل {0}."
"Scale the targets down.":
  "صغّر مقياس القيم المرغوبة."
"Scale them down.":
  "صغّر مقياسها."
"Set 'batch_size: 1', or use 'old_weights'.":
  "اضبط 'batch_size: 1'، أو استعمل 'old_weights'."
"Set 'conventions: {{delta: output_minus_target}}', or leave this name out: it is read as it is.":
  "اضبط 'conventions: {{delta: output_minus_target}}'، أو احذف هذا الاسم، فهو يُقرأ كما هو."
"Set any that is not with --column, where {0} is no question.":
  "وصحّح ما ليس كذلك بالخيار `--column`، حيث يدل {0} على عمود ليس سؤالاً."
"Set PYTHONUTF8=1, or write a page with '-o FILE.html'.":
  "اضبط `PYTHONUTF8=1`، أو اكتب صفحة بالخيار '-o FILE.html'."
"sheet {0} is past the limit of {1} cells":
  "يتجاوز عدد خانات الورقة {0} الحد الأقصى {1}"
"sheets {0} and {1} both hold such a table":
  "في الورقة {0} وفي الورقة {1} جدول من هذا النوع"
"Shorten it.":
  "اختصره."
"softmax is only for the last layer":
  "سوفت ماكس للطبقة الأخيرة فقط"
"some columns do not say which question they answer":
  "بعض الأعمدة لا يبين أي سؤال يجيب عنه"
"some rows here start with a dash, which may be a minus sign":
  "بعض الصفوف هنا يبدأ بشرطة قد تكون إشارة سالب"
"something is missing at the end":
  "ينقص شيء في النهاية"
"Split it.":
  "قسّمه."
"Start each entry with '- '.":
  "ابدأ كل عنصر بشرطة تليها مسافة."
"Start it with one, as in 'out(H1) = 0.76'.":
  "ابدأه باسم، مثل 'out(H1) = 0.76'."
"Start with a Latin or Greek letter, and use up to {0} letters, digits and _.":
  "ابدأ بحرف لاتيني أو يوناني، واستعمل حروفاً وأرقاماً وشرطات سفلية لا يزيد عددها على {0}."
"State 'grad({0})' under 'given', or end on a number, such as sum({1}).":
  "اذكر 'grad({0})' تحت 'given'، أو اختم بعدد، مثل `sum({1})`."
"That connection does not exist.":
  "هذه الوصلة غير موجودة."
"That derivative has no line of its own.":
  "ليس لهذه المشتقة سطر خاص بها."
"That is a whole array: name one entry, as in {0}.":
  "هذه مصفوفة كاملة، فاذكر عنصراً واحداً، مثل {0}."
"That is a whole layer: name one unit.":
  "هذه طبقة كاملة، فاذكر خلية واحدة."
"That unit has no bias.":
  "ليس لهذه الخلية محفز."
"the activation {0} has no name in it":
  "ليس في دالة التنشيط {0} أي اسم"
"the activation {0} has {1} in it":
  "في دالة التنشيط {0} أكثر من اسم: {1}"
"the comma in {0} may be a decimal comma or mark thousands":
  "الفاصلة في {0} قد تكون عشرية وقد تكون للآلاف"
"the dash in {0} may be a minus sign or start a list item":
  "الشرطة في {0} قد تكون إشارة سالب وقد تبدأ عنصراً في قائمة"
"the end of {0} may be a power of ten or a subtraction":
  "نهاية {0} قد تكون قوة للعشرة وقد تكون طرحاً"
"the file is past the limit of {0} MB":
  "يتجاوز حجم الملف الحد الأقصى `{0} MB`"
"the file is past the limit of {0} values, counting what aliases repeat":
  "يتجاوز عدد قيم الملف الحد الأقصى {0}، بحساب ما تكرره الإحالات"
"the format {0} is not text":
  "التنسيق {0} ليس نصاً"
"the formula is past the limit of {0} characters":
  "يتجاوز عدد حروف الصيغة الحد الأقصى {0}"
"the formula: {w0}.":
  "الصيغة: {w0}."
"the last line, {0}, is an array, and its gradient is not stated":
  "السطر الأخير {0} مصفوفة، ولم يُذكر تدرجها"
"the last line, {0}, is an array, so there is no one number to make smaller":
  "السطر الأخير {0} مصفوفة، فليس هناك عدد واحد نصغّره"
"the lesson has more rows than a sheet":
  "صفوف الدرس أكثر مما تتسع له ورقة"
"The line has no slope at this point.":
  "ليس للسطر مشتقة عند هذه النقطة."
"The line {0} does not use {1} itself, or nothing forks there.":
  "السطر {0} لا يستعمل {1} مباشرة، أو لا تفرّع هناك."
"the line {0} has no name":
  "لا اسم للسطر {0}"
"The matrix looks transposed: swap rows and columns, or set 'conventions: {{weight_rows: {0}}}'.":
  "يبدو أن المصفوفة منقولة، فبدّل الصفوف بالأعمدة، أو اضبط 'conventions: {{weight_rows: {0}}}'."
"the name":
  "الاسم"
"the name for {0} is empty or too long":
  "الاسم المختار للكمية {0} فارغ أو طويل جداً"
"the name {0} already means {1}":
  "الاسم {0} مستعمل من قبل بمعنى {1}"
"the network has {0} output(s) for {1} target columns":
  "عدد إخراجات الشبكة {0}، وعدد أعمدة القيم المرغوبة {1}"
"the network is past the limit of {0} weights or {1} units a layer":
  "تتجاوز الشبكة الحد الأقصى للأوزان {0} أو لخلايا الطبقة الواحدة {1}"
"the network overflows on these inputs":
  "تكبر أعداد الشبكة مع هذه الإدخالات حتى يتعذر تمثيلها"
"the network takes {0} inputs":
  "عدد الإدخالات التي تأخذها الشبكة {0}"
"the network's inputs are not all here: there is no column {0}":
  "إدخالات الشبكة ناقصة، فلا يوجد العمود {0}"
"the output would replace an input":
  "سيحل الناتج محل أحد ملفات الإدخال"
"the output would replace {w0}":
  "سيحل الناتج محل {w0}"
"the product of {w0} and {w1} may be by element or a matrix product":
  "ضرب {w0} في {w1} قد يكون عنصراً بعنصر وقد يكون ضرب مصفوفات"
"the roster has no header":
  "ليس لقائمة الطلاب صف عناوين"
"the roster is past the limit of {0} students":
  "يتجاوز عدد الطلاب في القائمة الحد الأقصى {0}"
"the roster lists nobody":
  "قائمة الطلاب فارغة"
"the row of {0} has more cells than the header":
  "خانات صف {0} أكثر من خانات صف العناوين"
"the run blows up at {0}, which overflows":
  "ينفجر الحساب عند {0}، إذ تكبر قيمته حتى يتعذر تمثيلها"
"the scenario":
  "ملف المسألة"
"the scenario has no 'answers'":
  "ليس في المسألة 'answers'"
"the scenario has no 'layers' and no 'graph'":
  "ليس في المسألة 'layers' ولا 'graph'"
"the set lists no question that earns points":
  "ليس في المجموعة سؤال له درجة"
"the sheet is past the limit of {0} answers":
  "يتجاوز عدد إجابات الورقة الحد الأقصى {0}"
"the sheet is past the limit of {0} MB":
  "يتجاوز حجم الورقة الحد الأقصى `{0} MB`"
"the site would replace this file, which 'bptutor site' did not write or which has been changed since":
  "سيستبدل الموقع هذا الملف، ولم يكتبه 'bptutor site' أو أنه عُدّل بعد ذلك"
"the slash in {0} is ambiguous: a fraction bar, or a Persian decimal point":
  "الشرطة المائلة في {0} ملتبسة، فقد تكون خط كسر وقد تكون فاصلة عشرية فارسية"
"the table has no header, and so no column {0}":
  "ليس للجدول صف عناوين، فلا يوجد العمود {0}"
"the table has no row below its header":
  "ليس في الجدول صف تحت عناوينه"
"the table has {0} columns for {1} inputs, and no header that says which is which":
  "عدد أعمدة الجدول {0} وعدد الإدخالات {1}، ولا عناوين تميز بينها"
"the table is empty":
  "الجدول فارغ"
"the target has {0} different value(s) ({1}), and the network {2} output(s)":
  "عدد القيم المرغوبة المختلفة {0} ({1})، وعدد إخراجات الشبكة {2}"
"the text is past a browser's limit of {0} characters":
  "يتجاوز عدد حروف النص الحد الأقصى في المتصفح {0}"
"the trace would have about {0} quantities, past a browser's limit of {1}":
  "سيبلغ عدد الكميات نحو {0}، والحد الأقصى في المتصفح {1}"
"the trace would have about {0} quantities, past the limit of {1}":
  "سيبلغ عدد الكميات نحو {0}، والحد الأقصى {1}"
"The units are {0}.":
  "الخلايا هي {0}."
"the workbook unpacks to more than the limit of {0} MB":
  "يتجاوز حجم جدول الحسابات بعد فك ضغطه الحد الأقصى `{0} MB`"
"there are no answers in this file":
  "لا إجابات في هذا الملف"
"there are no answers on this sheet":
  "لا إجابات في هذه الورقة"
"there are too few examples for a validation set":
  "الأمثلة أقل من أن تكفي لمجموعة تحقق"
"there is a '{0}', but nothing to learn":
  "ورد '{0}'، ولا شيء يُتعلَّم"
"there is a tab in the indentation":
  "في الإزاحة علامة جدولة"
"there is no 'graph' to descend":
  "لا يوجد 'graph' يُطبَّق عليه نزول التدرج"
"there is no 'input'":
  "لا يوجد 'input'"
"there is no 'learning_rate'":
  "لا يوجد 'learning_rate'"
"there is no 'target' to train towards":
  "لا يوجد 'target' يتجه إليه التدريب"
"there is no 'variant' column":
  "لا يوجد العمود 'variant'"
"there is no column {0}":
  "لا يوجد العمود {0}"
"there is no format {0}":
  "لا يوجد التنسيق {0}"
"there is no function {0}":
  "لا توجد دالة باسم {0}"
"there is no language {0}":
  "لا توجد اللغة {0}"
"there is no one chapter {0}":
  "لا يوجد فصل واحد بعينه باسم {0}"
"there is no setting {0}":
  "لا يوجد الإعداد {0}"
"there is no step {0} here":
  "لا توجد هنا الخطوة {0}"
"there is no such scenario file, and no bundled one of that name":
  "لا يوجد ملف مسألة بهذا الاسم، ولا مسألة مرفقة تحمله"
"there is no unit {0}":
  "لا توجد الخلية {0}"
"there is no variant {0}":
  "لا يوجد النموذج {0}"
"there is no {0} to work out in this scenario":
  "ليس {0} مما يُحسب في هذه المسألة"
"there is nothing to work out":
  "لا يوجد ما يُحسب"
"this alias has no finished anchor":
  "هذه الإحالة لا تشير إلى مرساة مكتملة"
"this ARFF file has no @attribute or no @data line":
  "ينقص ملف ARFF هذا السطر `@attribute` أو السطر `@data`"
"this file exists":
  "هذا الملف موجود"
"this file has decimal commas, so a comma in 'input' may be one too":
  "في هذا الملف فواصل عشرية، فقد تكون الفاصلة في 'input' عشرية أيضاً"
"this file is from a later bptutor":
  "هذا الملف من إصدار أحدث للبرنامج"
"this file is not that of Pyodide {0}":
  "هذا الملف ليس من `Pyodide {0}`"
"this file is read-only":
  "هذا الملف للقراءة فقط"
"this folder has no {0}":
  "ليس في هذا المجلد {0}"
"this folder holds no practice set":
  "ليس في هذا المجلد مجموعة تمارين"
"this graph has nothing to learn":
  "ليس في هذا المخطط ما يُتعلَّم"
"this graph is in symbols: {0} has no number to start from":
  "هذا المخطط بالرموز، فلا عدد يبدأ منه {0}"
"This is a guess at them:":
  "هذا تخمين لها:"
"this is not a text file":
  "هذا ليس ملفاً نصياً"
"this is not a workbook that can be read ({0})":
  "هذا ليس جدول حسابات تمكن قراءته ({0})"
"this is not valid YAML ({0})":
  "هذا النص لا يوافق قواعد YAML ({0})"
"this is too long for one PDF":
  "هذا أطول من أن يسعه ملف PDF واحد"
"this layer alone has no learning rate":
  "هذه الطبقة وحدها بلا معامل تعلم"
"this line goes on from no name":
  "هذا السطر يتابع حساباً لم يُذكر اسمه"
"this list is past the limit of {0} values":
  "يتجاوز عدد قيم هذه القائمة الحد الأقصى {0}"
"this network has been trained on its examples, so none of them can be held out":
  "دُرّبت هذه الشبكة على أمثلتها، فلا يمكن حجب أي منها"
"this network's weights are still random":
  "أوزان هذه الشبكة ما زالت عشوائية"
"this output's encoding ({0}) cannot show language '{1}'":
  "ترميز هذا الناتج ({0}) لا يستطيع عرض اللغة '{1}'"
"this progress is damaged":
  "سجل التقدم هذا تالف"
"this progress is from a later bptutor":
  "سجل التقدم هذا من إصدار أحدث للبرنامج"
"this row has more cells than the header":
  "خانات هذا الصف أكثر من خانات صف العناوين"
"this row has none of the inputs":
  "ليس في هذا الصف أي من الإدخالات"
"this row has {0} values for {1} attributes":
  "عدد قيم هذا الصف {0}، وعدد السمات {1}"
"this row of '{0}' has {1} number(s), where {2} are needed":
  "طول هذا الصف من '{0}' هو {1}، والمطلوب {2}"
"this row of {0} has {1} numbers, and the first has {2}":
  "طول هذا الصف من {0} هو {1}، وطول الصف الأول {2}"
"this saved network holds only a sample of its data":
  "لا تضم هذه الشبكة المحفوظة إلا عينة من بياناتها"
"this scenario has no step to work out":
  "ليس في هذه المسألة خطوة تُحسب"
"this scenario has no {0}":
  "ليس في هذه المسألة {0}"
"this set is from another version of bptutor":
  "هذه المجموعة من إصدار آخر للبرنامج"
"this site has no example {0}":
  "ليس في هذا الموقع المثال {0}"
"this sparse row cannot be read":
  "تتعذر قراءة هذا الصف المتناثر"
"this work belongs to another scenario, or the scenario's numbers have changed since":
  "هذا الحل يخص مسألة أخرى، أو أن أعداد المسألة تغيرت بعده"
"this work names no variant":
  "لا يذكر هذا الحل نموذجه"
"those options do not go together":
  "هذه الخيارات لا تجتمع"
"To leave it out, put this under 'data':":
  "لاستبعاده ضع هذا تحت 'data':"
"To leave them out, put this under 'data':":
  "لاستبعادها ضع هذا تحت 'data':"
"To mark a whole sheet, use 'bptutor check' on {0}.":
  "لتصحيح ورقة كاملة استعمل 'bptutor check' مع {0}."
"To mark it, name it after the scenario.":
  "لتصحيحه اذكره بعد اسم المسألة."
"To train it further, put the original 'data' in place of 'examples' and 'encoding'.":
  "لمواصلة تدريبها ضع 'data' الأصلي مكان 'examples' ومكان 'encoding'."
"too few digits cannot cost {0}":
  "لا يصح أن يكون الخصم على قلة المنازل {0}"
"Trace fewer updates or a smaller network, or use 'bptutor train' to run it to the end.":
  "تتبّع تحديثات أقل أو شبكة أصغر، أو استعمل 'bptutor train' لتدريبها إلى النهاية."
"Trace fewer updates, or choose one --update.":
  "تتبّع تحديثات أقل، أو اختر واحداً بالخيار `--update`."
"Train it with '--save FILE', and predict with that file.":
  "درّبها مع '--save FILE'، ثم تنبأ بذلك الملف."
"Try a smaller learning rate, smaller inputs or weights, or fewer updates.":
  "جرّب معامل تعلم أصغر، أو إدخالات أو أوزاناً أصغر، أو تحديثات أقل."
"Try more --digits, fewer updates or layers, or another learning rate.":
  "جرّب منازل أكثر بالخيار `--digits`، أو تحديثات أو طبقات أقل، أو معامل تعلم آخر."
"Try other numbers, or add a small constant.":
  "جرّب أعداداً أخرى، أو أضف ثابتاً صغيراً."
"Try other numbers.":
  "جرّب أعداداً أخرى."
"Try smaller numbers.":
  "جرّب أعداداً أصغر."
"Try smaller ones.":
  "جرّب قيماً أصغر."
"two columns are called {0}":
  "هناك عمودان باسم {0}"
"two outputs would share this file":
  "سيُكتب ناتجان في هذا الملف نفسه"
"unknown key {0} in {w1}":
  "المفتاح {0} غير معروف في {w1}"
"unknown name {0} in {1}":
  "الاسم {0} غير معروف في {1}"
"Unpack it, and name the folder.":
  "فك ضغطه، ثم اذكر المجلد."
"Upgrade bptutor.":
  "حدّث البرنامج."
"Use '--backend numpy', install numba again, or set NUMBA_CACHE_DIR to a folder that can be written.":
  "استعمل '--backend numpy'، أو أعد تثبيت numba، أو اضبط NUMBA_CACHE_DIR على مجلد يُسمح بالكتابة فيه."
"Use 'nielsen' or 'ng', which number the layers.":
  "استعمل 'nielsen' أو 'ng'، فهما يرقّمان الطبقات."
"Use 'sigmoid', its smooth form.":
  "استعمل 'sigmoid'، فالدالة السيجماوية صورتها الملساء."
"Use --quiz, or give it numbers.":
  "استعمل `--quiz`، أو أعطها أعداداً."
"Use 1 for no scaling.":
  "اكتب واحداً ليبقى المقياس على حاله."
"Use 1 or more.":
  "استعمل واحداً أو أكثر."
"Use 1 to {0}.":
  "استعمل عدداً من واحد إلى {0}."
"Use 1 up to the limit of {0}.":
  "استعمل عدداً من واحد إلى الحد الأقصى {0}."
"Use @ instead.":
  "استعمل بدلاً من ذلك `@`."
"Use a one-hot target such as [0, 1, 0], or fractions such as 1/3.":
  "استعمل قيماً مرغوبة فيها واحد والباقي أصفار، مثل `[0, 1, 0]`، أو كسوراً مثل `1/3`."
"Use a share from 0 to 1.":
  "استعمل نسبة من صفر إلى واحد."
"Use a shorter one, or the command line.":
  "استعمل نصاً أقصر، أو سطر الأوامر."
"Use a smaller network, fewer updates, or the command line.":
  "استعمل شبكة أصغر، أو تحديثات أقل، أو سطر الأوامر."
"Use a smaller one.":
  "استعمل ما هو أصغر."
"Use a whole number from {0} up to the limit of {1}.":
  "استعمل عدداً صحيحاً من {0} إلى الحد الأقصى {1}."
"Use an 'epsilon' above 0.":
  "اجعل 'epsilon' أكبر من صفر."
"Use another function here.":
  "استعمل هنا دالة أخرى."
"Use decimal points, with a space after each comma.":
  "استعمل النقطة العشرية، وضع مسافة بعد كل فاصلة."
"Use decimal points, with a space after each comma: [0.5, 0.3].":
  "استعمل النقطة العشرية، وضع مسافة بعد كل فاصلة: `[0.5, 0.3]`."
"Use fewer folds.":
  "استعمل أجزاء أقل."
"Use fewer rows.":
  "استعمل صفوفاً أقل."
"Use fewer units.":
  "استعمل خلايا أقل."
"Use folds or validation on the scenario that it came from.":
  "استعمل الأجزاء أو مجموعة التحقق مع المسألة التي جاءت منها."
"Use numbers, + - * / ^, brackets, and functions such as exp, ln, tanh, sqrt and max.":
  "استعمل الأعداد، والعمليات `+ - * / ^`، والأقواس، ودوال مثل `exp, ln, tanh, sqrt, max`."
"Use numbers, names, + - * / ^, brackets, and functions such as exp.":
  "استعمل الأعداد، والأسماء، والعمليات `+ - * / ^`، والأقواس، ودوال مثل exp."
"Use one of --quiz, --exam and --find.":
  "استعمل واحداً فقط من `--quiz, --exam, --find`."
"Use one of: {0}.":
  "استعمل واحداً مما يلي: {0}."
"Use smaller arrays.":
  "استعمل مصفوفات أصغر."
"Use two vectors, or two matrices.":
  "استعمل متجهين أو مصفوفتين."
"Use {0} or more, and less than {1}.":
  "استعمل عدداً لا يقل عن {0} ويقل عن {1}."
"Use {0} or more.":
  "استعمل عدداً لا يقل عن {0}."
"what stands under {0} belongs to update {1}, which was not traced":
  "ما تحت {0} يخص التحديث {1}، وهو لم يُحسب"
"With softmax, set 'loss: cross_entropy'.":
  "مع سوفت ماكس اضبط 'loss: cross_entropy'."
"Without a 'learning_rate' it ends after the gradients.":
  "من دون 'learning_rate' تنتهي المسألة بعد التدرجات."
"Without a 'target' it ends after the forward pass.":
  "من دون 'target' تنتهي المسألة بعد الانتشار الأمامي."
"Work it in several lines.":
  "وزّعها على عدة أسطر."
"Write * for the first, or @ for the second.":
  "اكتب `*` للأول، أو `@` للثاني."
"Write ? for a missing value, and put quotes around one with a space.":
  "اكتب `?` مكان القيمة المفقودة، وضع القيمة التي فيها مسافة بين علامتي تنصيص."
"Write [-{0}] or [{1}].":
  "اكتب `[-{0}]` أو `[{1}]`."
"Write a fraction such as 1/2.":
  "اكتب كسراً مثل `1/2`."
"Write a number.":
  "اكتب عدداً."
"Write a part of it at a time, or choose .html.":
  "اكتبه جزءاً بعد جزء، أو اختر الامتداد `.html`."
"Write both of its names as the lesson does, or declare yours under 'names' or 'notation'.":
  "اكتب الاسمين فيها كما يكتبهما الدرس، أو عرّف أسماءك تحت 'names' أو 'notation'."
"Write each as '- {{input: [0, 1], target: [1]}}'.":
  "اكتب كلاً منها هكذا: '- {{input: [0, 1], target: [1]}}'."
"Write each as '- {{name: out(H1), points: 1}}'.":
  "اكتب كلاً منها هكذا: '- {{name: out(H1), points: 1}}'."
"Write each as 'x = 1;'.":
  "اكتب كلاً منها هكذا: 'x = 1;'."
"Write each entry as 'key: value'.":
  "اكتب كل عنصر هكذا: 'key: value'."
"Write each entry on a line of its own as 'key: value', with a space after the colon.":
  "اكتب كل عنصر في سطر وحده هكذا 'key: value'، بمسافة بعد النقطتين."
"Write each line as 'name = value'.":
  "اكتب كل سطر هكذا: 'name = value'."
"Write every cell with a percent sign, or none.":
  "ضع علامة النسبة المئوية في الخانات كلها، أو لا تضعها في أي منها."
"Write it as 'key: value'.":
  "اكتبه هكذا: 'key: value'."
"Write it as 'name = formula'.":
  "اكتبه هكذا: 'name = formula'."
"Write it as --column '5=out(H1)'.":
  "اكتبه هكذا: `--column '5=out(H1)'`."
"Write it as in sum(x, axis=0) or maxpool(x, 2).":
  "اكتبه كما في `sum(x, axis=0)` أو `maxpool(x, 2)`."
"Write it as {{0 1.5, 3 yes}}.":
  "اكتبه هكذا: `{{0 1.5, 3 yes}}`."
"Write it for a single unit.":
  "اكتبها لخلية واحدة."
"Write it in one name, for the net input, as in 'x / (1 + abs(x))'.":
  "اكتبها بدلالة اسم واحد يمثل صافي الإدخال، مثل 'x / (1 + abs(x))'."
"Write it inside the working of the one that uses it.":
  "اكتبها ضمن حساب السطر الذي يستعملها."
"Write it on the key's own line, and put text with brackets or colons in quotes.":
  "اكتبها في سطر المفتاح نفسه، وضع النص الذي فيه أقواس أو نقطتان بين علامتي تنصيص."
"Write it with a decimal point, such as {0}.{1}.":
  "اكتبه بنقطة عشرية، مثل `{0}.{1}`."
"Write its 'examples' out.":
  "اكتب أمثلتها صراحة تحت 'examples'."
"Write lines such as 'out(H1) = 0.7595'.":
  "اكتب أسطراً مثل 'out(H1) = 0.7595'."
"Write lines such as '{0}'.":
  "اكتب أسطراً مثل '{0}'."
"Write numbers with a decimal point.":
  "اكتب الأعداد بنقطة عشرية."
"Write one output's share in 'out' and 'target', as in '(target - out)^4'.":
  "اكتب نصيب إخراج واحد بدلالة 'out' مع 'target'، مثل '(target - out)^4'."
"Write one plain number in each cell, with a column for each part.":
  "اكتب عدداً بسيطاً واحداً في كل خانة، واجعل لكل جزء عموداً."
"Write one such as 0.25, -3 or 1e-3.":
  "اكتب عدداً مثل `0.25, -3, 1e-3`."
"Write one such as [0.1, 0.2].":
  "اكتب قائمة مثل `[0.1, 0.2]`."
"Write the value out.":
  "اكتب القيمة صراحة."
"Write them as probabilities.":
  "اكتبها احتمالات."
"Write this as a 'graph', like the bundled '{0}'.":
  "اكتب هذا في صورة 'graph'، مثل المسألة المرفقة '{0}'."
"Write {0} or {1}.":
  "اكتب {0} أو {1}."
"{0} cannot be a name":
  "لا يصلح {0} اسماً"
"{0} cannot be listed in one array":
  "لا يمكن جمع {0} في مصفوفة واحدة"
"{0} divides by zero":
  "في {0} قسمة على صفر"
"{0} divides by zero: {1}":
  "في {0} قسمة على صفر: {1}"
"{0} does not have one value for each name":
  "ليس في {0} قيمة واحدة لكل اسم"
"{0} does not say which update it is, as an epoch here has {1}":
  "لا يبين {0} أي تحديث هو، فعدد تحديثات الدورة هنا {1}"
"{0} folds need as many examples, and there are {1}":
  "عدد الأجزاء {0} ويلزمها مثله من الأمثلة، والموجود {1}"
"{0} has no '='":
  "ليس في {0} علامة يساوي"
"{0} has no entries":
  "لا عناصر في {0}"
"{0} has no such option":
  "ليس للدالة {0} خيار كهذا"
"{0} has no value":
  "لا قيمة للتعبير {0}"
"{0} has no value in it":
  "لا توجد قيمة في {0}"
"{0} has no value: {1}":
  "لا قيمة للكمية {0}: {1}"
"{0} has points, but is not asked for":
  "للكمية {0} درجة، لكنها غير مطلوبة"
"{0} has the opposite sign to δ here":
  "إشارة {0} عكس إشارة دلتا هنا"
"{0} has {1} value(s), and needs {2}":
  "عدد القيم في {0} هو {1}، والمطلوب {2}"
"{0} is a power with no real value: {1}":
  "في {0} قوة ليست لها قيمة حقيقية: {1}"
"{0} is also on line {1}":
  "ورد {0} أيضاً في السطر {1}"
"{0} is defined twice":
  "عُرّف {0} مرتين"
"{0} is defined twice, first on line {1}":
  "عُرّف {0} مرتين، أولاهما في السطر {1}"
"{0} is empty":
  "لا شيء في {0}"
"{0} is not a number":
  "النص {0} ليس عدداً"
"{0} is not a number or arithmetic":
  "النص {0} ليس عدداً ولا عملية حسابية"
"{0} is not a shape":
  "النص {0} ليس شكل شبكة"
"{0} is not one of our names":
  "ليس {0} من أسماء البرنامج"
"{0} is not supported here":
  "لا يُدعم هنا {0}"
"{0} is not the name of a quantity":
  "ليس {0} اسماً لكمية"
"{0} is only for writing a gradient":
  "لا يُستعمل {0} إلا لكتابة تدرج"
"{0} is too large":
  "العدد {0} كبير جداً"
"{0} is too long for a number":
  "النص {0} أطول من أن يكون عدداً"
"{0} is used before it is defined":
  "استُعمل {0} قبل تعريفه"
"{0} is used in its own line, before it is defined":
  "استُعمل {0} في سطره نفسه، قبل تعريفه"
"{0} may be a fraction, a date or two measurements":
  "قد يكون {0} كسراً أو تاريخاً أو قياسين"
"{0} may be a product, or an answer and then a name":
  "قد يكون {0} حاصل ضرب، وقد يكون إجابة يليها اسم"
"{0} may count updates, or stand over a second try":
  "قد يكون {0} ترقيماً للتحديثات، وقد يكون عنواناً لمحاولة ثانية"
"{0} names nothing: there are no inputs":
  "لا يدل {0} على شيء، إذ لا توجد إدخالات"
"{0} needs {1} rows of {2} numbers":
  "يحتاج {0} إلى صفوف عددها {1} وطول كل منها {2}"
"{0} overflows":
  "ناتج {0} أكبر مما يمكن تمثيله"
"{0} stays as it was given, and keeps that name.":
  "يبقى {0} كما أُعطي، ويحتفظ باسمه."
"{0} takes ln of a number that is not positive: {1}":
  "في {0} لوغاريتم لعدد غير موجب: {1}"
"{0} takes the root of a negative number: {1}":
  "في {0} جذر لعدد سالب: {1}"
"{0} takes {1}, not {2}, operands":
  "عدد ما تأخذه الدالة {0} من قيم هو {1} لا {2}"
"{0} works on whole arrays":
  "تعمل الدالة {0} على مصفوفات كاملة"
"{0} {1} does not suit {w2}":
  "الخيار `{0} {1}` لا يوافق الشكل المعطى، وهو {w2}"
"{0} {1} is not supported":
  "القيمة {1} غير مدعومة في {0}"
"{0}, line {1}: {w2}.":
  "{0}، السطر {1}: {w2}."
"{0}: {w1}":
  "{0}: {w1}"
"{0}: {w1}.":
  "{0}: {w1}."
"{w0} @ {w1} does not fit":
  "لا يصح ضرب {w0} في {w1} ضرب مصفوفات"
"{w0} and {w1} do not fit element by element":
  "لا تصح عملية عنصراً بعنصر بين {w0} وبين {w1}"
"{w0} cannot slide over {w1}":
  "لا يمكن تمرير {w0} فوق {w1}"
"{w0} has no axis {1}":
  "لا يوجد المحور {1} في {w0}"
"{w0} has no entry {1}":
  "لا يوجد العنصر {1} في {w0}"
"{w0} is too large to slide over {w1}":
  "حجم {w0} أكبر من أن يسمح بالتمرير فوق {w1}"
"{w0} must hold keys with values":
  "يجب أن يضم {w0} مفاتيح لها قيم"
"{w0} takes one value, not a list or a mapping":
  "يأخذ {w0} قيمة واحدة، لا قائمة ولا مجموعة مفاتيح"
"{w0}.":
  "{w0}."
