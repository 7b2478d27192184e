# Error messages in Persian, model-written, by their English. messages/translation.py has the rules,
# and `python tests/error_templates.py` lists what is missing or stale.
"'bptutor learn --list' has their numbers.":
  "شمارهٔ فصل‌ها را فرمان 'bptutor learn --list' نشان می‌دهد."
"'bptutor new 2-3-1' shows a whole network, and 'bptutor new graph' a formula.":
  "فرمان 'bptutor new 2-3-1' یک شبکهٔ کامل را نشان می‌دهد و فرمان 'bptutor new graph' یک فرمول را."
"'bptutor run' shows the quantities that it has.":
  "فرمان 'bptutor run' کمیت‌های موجود را نشان می‌دهد."
"'bptutor run' works the steps from stated gradients.":
  "فرمان 'bptutor run' گام‌ها را از روی گرادیان‌های داده‌شده حساب می‌کند."
"'data' needs a 'file' and a 'target'":
  "کلید 'data' به 'file' و 'target' نیاز دارد"
"'encoding' does not fit the network":
  "کلید 'encoding' با شبکه نمی‌خواند"
"'examples' must be a list of examples":
  "کلید 'examples' باید فهرستی از مثال‌ها باشد"
"'examples' stands beside 'input' or 'target'":
  "کلید 'examples' همراه 'input' یا 'target' آمده است"
"'given' states values for one exercise only":
  "مقدارهای 'given' فقط برای یک تمرین‌اند"
"'given' states values for one exercise, and cannot be trained":
  "مقدارهای 'given' برای یک تمرین‌اند و با آن‌ها نمی‌توان آموزش داد"
"'given' states {0} for one exercise, and cannot be trained":
  "کلید 'given' مقدار {0} را برای یک تمرین تعیین می‌کند و با آن نمی‌توان آموزش داد"
"'graph' must be a list of lines":
  "کلید 'graph' باید فهرستی از سطرها باشد"
"'layers' must be a list of layers":
  "کلید 'layers' باید فهرستی از لایه‌ها باشد"
"'optimizer' has no name":
  "در 'optimizer' نامی نیامده است"
"'previous_db' is for a layer with a bias":
  "کلید 'previous_db' برای لایه‌ای است که بایاس دارد"
"'previous_dw' has another shape than the weights":
  "شکل 'previous_dw' با شکل وزن‌ها فرق دارد"
"'scale' cannot be 0":
  "مقدار 'scale' نمی‌تواند صفر باشد"
"'updated_weights' does not work with a batch":
  "گزینهٔ 'updated_weights' با دسته‌ای از مثال‌ها کار نمی‌کند"
"'updated_weights' needs a learning rate":
  "گزینهٔ 'updated_weights' به نرخ یادگیری نیاز دارد"
"'{0}' cannot be {1}":
  "مقدار '{0}' نمی‌تواند {1} باشد"
"'{0}' does not go with '{1}'":
  "کلید '{0}' با '{1}' جمع نمی‌شود"
"'{0}' has {1} row(s) of {2} number(s), but the layer has {3} input(s)":
  "در '{0}' تعداد {1} سطر {2} عددی هست، اما لایه {3} ورودی دارد"
"'{0}' has {1} value(s), but the layer has {2} unit(s)":
  "تعداد مقدارهای '{0}' برابر {1} است، اما لایه {2} واحد دارد"
"'{0}' has {1} value(s), but the network has {2} input(s)":
  "تعداد مقدارهای '{0}' برابر {1} است، اما شبکه {2} ورودی دارد"
"'{0}' has {1} value(s), but the network has {2} output(s)":
  "تعداد مقدارهای '{0}' برابر {1} است، اما شبکه {2} خروجی دارد"
"'{0}' is empty":
  "در '{0}' چیزی نیست"
"'{0}' must be a list":
  "کلید '{0}' باید فهرست باشد"
"'{0}' needs a validation set":
  "کلید '{0}' به مجموعهٔ تأیید نیاز دارد"
"'{0}' stands beside 'data'":
  "کلید '{0}' همراه 'data' آمده است"
"--column {0} names no question":
  "گزینهٔ `--column {0}` پرسشی را نام نمی‌برد"
"--column {0} {1}":
  "`--column {0} {1}`"
"--layout is for a gradebook":
  "گزینهٔ `--layout` برای دفتر نمره است"
"--layout, --column and --accept-guess are for a practice set":
  "گزینه‌های `--layout, --column, --accept-guess` برای مجموعهٔ تمرین‌اند"
"a '(' is never closed":
  "پرانتزی باز شده و بسته نشده است"
"a '{0}' is missing":
  "علامت '{0}' جا افتاده است"
"A book's own go under 'names' or 'notation'.":
  "نام‌های کتاب خودتان زیر 'names' یا 'notation' می‌آیند."
"a class table":
  "جدول یک کلاس"
"a column's name":
  "نام ستون"
"a comma in {0} may be a decimal comma or separate two numbers":
  "ویرگول در {0} ممکن است ممیز باشد یا دو عدد را جدا کند"
"a dash here may be a minus sign or start a list item":
  "خط تیره در اینجا ممکن است علامت منفی باشد یا آغاز عضوی از فهرست"
"a graph has no examples to hold out":
  "گراف مثالی ندارد که کنار گذاشته شود"
"a graph has no inputs to predict from: that takes 'layers'":
  "گراف ورودی‌ای برای پیش‌بینی ندارد؛ این کار 'layers' می‌خواهد"
"a graph has no setting {0}, which is for 'layers'":
  "گراف تنظیم {0} را ندارد؛ آن برای 'layers' است"
"A graph's inputs and targets go under 'given', and its loss is its last line.":
  "ورودی‌ها و هدف‌های گراف زیر 'given' می‌آیند و زیانش سطر آخر آن است."
"a key here is not a plain word":
  "یکی از کلیدهای اینجا واژه‌ای ساده نیست"
"a key needs a colon and then a space":
  "پس از کلید باید دونقطه و سپس فاصله بیاید"
"a lesson in symbols has no numbers for a workbook":
  "درس نمادین عددی برای صفحه‌گسترده ندارد"
"a line":
  "سطر"
"a line of 'graph'":
  "هر سطر 'graph'"
"a line that follows cannot earn {0}":
  "سهم سطری که بر پایهٔ اشتباه قبلی درست است نمی‌تواند {0} باشد"
"a list of numbers is needed here":
  "اینجا فهرستی از عددها لازم است"
"a list of numbers is needed here, not a matrix":
  "اینجا فهرستی از عددها لازم است، نه ماتریس"
"a name":
  "نام"
"A negative number takes only whole powers, and 0 no negative one.":
  "عدد منفی فقط توان صحیح می‌گیرد و صفر توان منفی نمی‌گیرد."
"a number":
  "یک عدد"
"a PDF needs the 'pdf' extra":
  "ساختن PDF به افزونهٔ 'pdf' نیاز دارد"
"a PDF that was made or changed elsewhere":
  "یک PDF ساخته یا ویرایش‌شده در جایی دیگر"
"a practice set":
  "مجموعهٔ تمرین"
"a quote opens in this row and is not closed, so the rows below would be lost in one cell":
  "در این سطر نقل‌قولی باز شده و بسته نشده است، پس سطرهای بعدی در یک خانه گم می‌شوند"
"a scenario in a browser cannot name a file":
  "مسئله در مرورگر نمی‌تواند به فایلی اشاره کند"
"a scenario in symbols has no numbers to follow":
  "مسئلهٔ نمادین عددی برای دنبال کردن ندارد"
"a scenario with answers":
  "مسئله‌ای دارای پاسخ"
"a search for a slip is not resumed":
  "جست‌وجوی اشتباه از سر گرفته نمی‌شود"
"a second document starts here":
  "سند دومی از اینجا آغاز می‌شود"
"a sheet of answers":
  "برگه‌ای از پاسخ‌ها"
"a spreadsheet":
  "یک صفحه‌گسترده"
"a target is past 1e150":
  "یکی از هدف‌ها از `1e150` بزرگ‌تر است"
"a vector of {0}":
  "برداری به طول {0}"
"A weight is named w(from,to).":
  "وزن با مبدأ و سپس مقصدش نام‌گذاری می‌شود: `w(from,to)`."
"a {0} file cannot be read as answers":
  "از فایل {0} نمی‌توان پاسخ خواند"
"a {0}×{1} matrix":
  "ماتریس `{0}×{1}`"
"activation '{0}' and loss '{1}' do not fit":
  "تابع فعال‌سازی '{0}' با زیان '{1}' سازگار نیست"
"Adam's own is 'beta1', under 'optimizer'.":
  "همتای آن در روش آدام 'beta1' است، زیر 'optimizer'."
"Add 'bias'.":
  "کلید 'bias' را بیفزایید."
"Add 'given' and 'graph'.":
  "کلیدهای 'given' و 'graph' را بیفزایید."
"Add 'input', or state every output of one layer.":
  "کلید 'input' را بیفزایید، یا همهٔ خروجی‌های یک لایه را بدهید."
"Add 'learning_rate', or use 'old_weights'.":
  "کلید 'learning_rate' را بیفزایید، یا 'old_weights' را به کار ببرید."
"Add 'validation: 0.2'.":
  "این را بیفزایید: 'validation: 0.2'."
"Add --gradebook FILE.":
  "این را بیفزایید: `--gradebook FILE`."
"Add a 'graph' whose last line is the loss.":
  "یک 'graph' بیفزایید که سطر آخرش زیان باشد."
"Add a 'graph', or a 'learning_rate' and the gradient of each learned value.":
  "یک 'graph' بیفزایید، یا 'learning_rate' و گرادیان هر مقدار یادگرفتنی را."
"Add a first row such as 'name,id'.":
  "سطر نخستی بیفزایید مانند 'name,id'."
"Add a line to it, or run 'bptutor drill' alone.":
  "سطری به آن بیفزایید، یا 'bptutor drill' را به‌تنهایی اجرا کنید."
"Add it in set.yaml, or make the set with Canvas's own export as --roster.":
  "آن را در `set.yaml` بیفزایید، یا مجموعه را با خروجی خود Canvas در گزینهٔ `--roster` بسازید."
"Add it to --ask.":
  "آن را به `--ask` بیفزایید."
"Add one beside the target.":
  "ستونی در کنار ستون هدف بیفزایید."
"Add one for each student.":
  "برای هر دانشجو یک سطر بیفزایید."
"Add one to each of the students in set.yaml, or make the set with --roster.":
  "یکی از آن‌ها را برای هر دانشجو در `set.yaml` بیفزایید، یا مجموعه را با `--roster` بسازید."
"Add one, such as 'input: [0.1, 0.2]'.":
  "آن را بیفزایید، مانند 'input: [0.1, 0.2]'."
"Add one, such as 'name: adam'.":
  "آن را بیفزایید، مانند 'name: adam'."
"Add one, such as 0.1.":
  "آن را بیفزایید، مانند `0.1`."
"Add one, such as 0.5.":
  "آن را بیفزایید، مانند `0.5`."
"Add one.":
  "آن را بیفزایید."
"Add or rename columns, to have: {0}.":
  "ستون بیفزایید یا نام ستون‌ها را عوض کنید تا این‌ها باشند: {0}."
"Add the ')'.":
  "پرانتز بسته را بیفزایید."
"Add the inputs.":
  "ورودی‌ها را بیفزایید."
"Add them.":
  "آن‌ها را بیفزایید."
"an answer sheet":
  "پاسخ‌برگ"
"an entry of 'encoding'":
  "هر عضو 'encoding'"
"an option needs a whole number":
  "گزینه به عدد صحیح نیاز دارد"
"Ask for forward mode, as in 'forward: {0}'.":
  "حالت پیش‌رو را بخواهید، مانند 'forward: {0}'."
"Ask for it in the form, or make the set with --roster.":
  "آن را در فرم بپرسید، یا مجموعه را با `--roster` بسازید."
"Ask for something else.":
  "چیز دیگری بخواهید."
"Ask for the right one.":
  "فایل درست را بخواهید."
"at {0} the graph is past the limit of {1} quantities":
  "در {0} گراف از سقف {1} کمیت می‌گذرد"
"Axis 0 runs down a column, and axis 1 along a row.":
  "محور صفر در راستای ستون است و محور یک در راستای سطر."
"Biases go under 'bias'.":
  "بایاس‌ها زیر 'bias' می‌آیند."
"Call it 'learning_rate' or 'momentum', whichever your book means.":
  "آن را، بسته به منظور کتابتان، 'learning_rate' یا 'momentum' بنامید."
"Call it 'learning_rate'.":
  "آن را 'learning_rate' بنامید."
"cannot compare {0}":
  "مقایسهٔ {0} ممکن نیست"
"cannot give the points {0}":
  "بارم {0} را نمی‌توان داد"
"cannot learn {0}, which is not a given":
  "نمی‌توان {0} را یاد گرفت، چون از داده‌ها نیست"
"cannot make {0} variants":
  "نمی‌توان {0} نسخه ساخت"
"cannot print {0} digits":
  "نمی‌توان {0} رقم چاپ کرد"
"cannot read on from {0}":
  "از {0} به بعد خوانده نمی‌شود"
"cannot read this file ({0})":
  "این فایل خوانده نمی‌شود ({0})"
"cannot serve on port {0} ({1})":
  "راه‌اندازی روی درگاه {0} ممکن نیست ({1})"
"cannot tell the output and the target in the loss {0}":
  "در زیان {0} نمی‌توان خروجی و هدف را تشخیص داد"
"cannot trace {0} updates":
  "نمی‌توان {0} به‌روزرسانی را دنبال کرد"
"cannot use this folder ({0})":
  "این پوشه به کار نمی‌آید ({0})"
"cannot write the format {0}":
  "نوشتن در قالب {0} ممکن نیست"
"cannot write the output ({0})":
  "نوشتن خروجی ممکن نیست ({0})"
"cannot write the site ({0})":
  "نوشتن وبگاه ممکن نیست ({0})"
"cannot write this file":
  "نوشتن این فایل ممکن نیست"
"cannot write this file ({0})":
  "نوشتن این فایل ممکن نیست ({0})"
"Canvas finds students by id, and {0} has none":
  "سامانهٔ Canvas دانشجویان را با شناسه می‌یابد و {0} شناسه ندارد"
"Change its 'optimizer', 'learning_rate' or 'momentum' instead.":
  "به جای آن 'optimizer' یا 'learning_rate' یا 'momentum' را تغییر دهید."
"Change the givens, or add a small constant to the divisor.":
  "داده‌ها را تغییر دهید، یا ثابت کوچکی به مخرج بیفزایید."
"Change the givens, so that it is 0 or more.":
  "داده‌ها را تغییر دهید تا صفر یا بیشتر شود."
"Change the givens, so that it is above 0.":
  "داده‌ها را تغییر دهید تا از صفر بزرگ‌تر شود."
"Change the numbers under 'given', and see its values with 'bptutor run'.":
  "عددهای زیر 'given' را تغییر دهید و مقدارها را با 'bptutor run' ببینید."
"Check its commas.":
  "ویرگول‌ها را بررسی کنید."
"Check its spelling.":
  "املای آن را بررسی کنید."
"Check that each bracket and quote is closed, with commas between the items.":
  "بررسی کنید که هر قلاب و هر علامت نقل‌قول بسته شده و میان عضوها ویرگول باشد."
"Check that the folder exists, has room and may be written to.":
  "بررسی کنید که پوشه وجود دارد، جا دارد و نوشتن در آن مجاز است."
"Check the brackets.":
  "پرانتزها و قلاب‌ها را بررسی کنید."
"Check the path, or see 'bptutor list'.":
  "مسیر را بررسی کنید، یا 'bptutor list' را ببینید."
"Check the path.":
  "مسیر را بررسی کنید."
"Check this line's indentation and its colon.":
  "تورفتگی و دونقطهٔ این سطر را بررسی کنید."
"Check where it is sent.":
  "بررسی کنید که به کجا فرستاده می‌شود."
"Choose another --step, --unit or --update.":
  "برای یکی از گزینه‌های `--step, --unit, --update` مقدار دیگری برگزینید."
"Choose another folder, or add --force.":
  "پوشهٔ دیگری برگزینید، یا `--force` را بیفزایید."
"Choose another loss.":
  "تابع زیان دیگری برگزینید."
"Choose another name, or add --force.":
  "نام دیگری برگزینید، یا `--force` را بیفزایید."
"Choose another name, or make it writable.":
  "نام دیگری برگزینید، یا نوشتن در آن را مجاز کنید."
"Choose another name.":
  "نام دیگری برگزینید."
"Choose another with --port.":
  "با `--port` درگاه دیگری برگزینید."
"Choose another.":
  "یکی دیگر برگزینید."
"Close the quote (\"), or remove it.":
  "علامت نقل‌قول دوتایی را ببندید یا بردارید."
"column {0} has numbers past 1e150":
  "ستون {0} عددهایی بزرگ‌تر از `1e150` دارد"
"column {0} has percentages, and {1} may be one or a fraction":
  "ستون {0} درصد دارد و {1} ممکن است درصد باشد یا کسر"
"column {0} is text with {1} different values in {2} rows":
  "ستون {0} متنی است، با {1} مقدار متفاوت در {2} سطر"
"column {0} never had {1}":
  "ستون {0} هرگز مقدار {1} را نداشته است"
"column {0} takes the inputs past the limit of {1} cells":
  "با ستون {0} ورودی‌ها از سقف {1} خانه می‌گذرند"
"column {0}: {w1}":
  "ستون {0}: {w1}"
"Copy it from the worksheet's title.":
  "آن را از عنوان برگهٔ تمرین رونویسی کنید."
"Delete the rows and columns beyond the table.":
  "سطرها و ستون‌های بیرون از جدول را پاک کنید."
"Did you mean '{0}'?":
  "آیا منظورتان '{0}' بود؟"
"Download the Responses report of this set's quiz, with 'response' ticked.":
  "گزارش Responses آزمونک این مجموعه را با تیک 'response' دریافت کنید."
"Download with 'question text' ticked.":
  "آن را با تیک 'question text' دریافت کنید."
"duplicate key '{0}', first written on line {1}":
  "کلید '{0}' تکراری است و نخست در سطر {1} آمده است"
"duplicate key {0}":
  "کلید {0} تکراری است"
"duplicate name for {0}":
  "برای {0} بیش از یک نام آمده است"
"Each unit needs a row of {0} number(s) in its own brackets, with decimal points, not commas.":
  "هر واحد سطری با {0} عدد در قلاب خودش می‌خواهد، با نقطهٔ اعشار و نه ویرگول."
"End on a loss, such as 'loss = sum({0}^2)'.":
  "با یک زیان تمام کنید، مانند 'loss = sum({0}^2)'."
"End the name in one of: {0}.":
  "نام را با یکی از این پسوندها تمام کنید: {0}."
"Enter the students' answers.":
  "پاسخ‌های دانشجویان را وارد کنید."
"Error: {w0}":
  "خطا: {w0}"
"example {0}":
  "مثال {0}"
"Fill in the target column.":
  "ستون هدف را پر کنید."
"Fill them in.":
  "آن‌ها را پر کنید."
"For @, each row on the left must be as long as a column on the right.":
  "در ضرب ماتریسی، طول هر سطر اولی باید با طول ستون دومی برابر باشد."
"For a power, write {0}e{1}.":
  "برای توان ده بنویسید: `{0}e{1}`."
"For a product, write '{0} * {1}', or @ between arrays.":
  "برای ضرب بنویسید '{0} * {1}'، یا میان آرایه‌ها `@` بگذارید."
"forward mode cannot start from {0}":
  "حالت پیش‌رو نمی‌تواند از {0} آغاز شود"
"Give a path, such as 'lesson.{0}'.":
  "مسیری بدهید، مانند 'lesson.{0}'."
"Give a row for each input.":
  "برای هر ورودی یک سطر بدهید."
"Give a row of numbers for each unit.":
  "برای هر واحد یک سطر عدد بدهید."
"Give a total, such as 10, or whole points for some questions, such as delta=2.":
  "یک جمع کل بدهید، مانند `10`، یا بارمی صحیح برای برخی پرسش‌ها، مانند `delta=2`."
"Give each a name of its own.":
  "به هر یک نامی جدا بدهید."
"Give each line one name and one formula.":
  "به هر سطر یک نام و یک فرمول بدهید."
"Give each name a number under 'given'.":
  "زیر 'given' به هر نام عددی بدهید."
"Give each row a number for each input.":
  "در هر سطر برای هر ورودی یک عدد بگذارید."
"Give each student one row, with an id of their own.":
  "به هر دانشجو یک سطر و شناسه‌ای جدا بدهید."
"Give every row the same length, with 'none' for a missing connection.":
  "طول همهٔ سطرها را یکسان کنید و به جای اتصالی که نیست 'none' بنویسید."
"Give every row the same length.":
  "طول همهٔ سطرها را یکسان کنید."
"Give every value a number, and leave out --symbols; or write .pdf, .html or .md.":
  "به هر مقدار عددی بدهید و `--symbols` را بردارید، یا در یکی از قالب‌های `.pdf, .html, .md` بنویسید."
"Give it 'weights', or 'units' for random ones.":
  "به آن 'weights' بدهید، یا برای وزن‌های تصادفی 'units'."
"Give it 1 to {0} characters.":
  "طول آن را از یک تا {0} نویسه بگیرید."
"Give it a header row and a row of data.":
  "یک سطر عنوان و یک سطر داده در آن بگذارید."
"Give it a number, a list such as [1, 2], a list of rows, or 'any' for a lesson in symbols.":
  "به آن یک عدد بدهید، یا فهرستی مانند `[1, 2]`، یا فهرستی از سطرها، یا 'any' برای درس نمادین."
"Give it a number.":
  "به آن عددی بدهید."
"Give it a value under 'given', or '{0}: any' for a lesson in symbols.":
  "زیر 'given' به آن مقداری بدهید، یا برای درس نمادین بنویسید '{0}: any'."
"Give it numbers, such as [0.1, 0.2].":
  "در آن عدد بگذارید، مانند `[0.1, 0.2]`."
"Give it one (0 keeps its weights), or set 'learning_rate' at the top.":
  "به آن نرخی بدهید (صفر وزن‌هایش را ثابت نگه می‌دارد)، یا 'learning_rate' را در بالای فایل تنظیم کنید."
"Give it one output for each, and keep text to a single target.":
  "برای هر ستون یک خروجی بگذارید، و متن را فقط با یک ستون هدف به کار ببرید."
"Give it to every one.":
  "آن را به همه بدهید."
"Give one for each input, with decimal points, not commas.":
  "برای هر ورودی یک مقدار بدهید، با نقطهٔ اعشار و نه ویرگول."
"Give one for each output, with decimal points, not commas.":
  "برای هر خروجی یک مقدار بدهید، با نقطهٔ اعشار و نه ویرگول."
"Give one for each unit, with decimal points, not commas.":
  "برای هر واحد یک مقدار بدهید، با نقطهٔ اعشار و نه ویرگول."
"Give one number for each unit, or one without brackets for all.":
  "برای هر واحد یک عدد بدهید، یا یک عدد بی‌قلاب برای همه."
"Give one whole number, such as 2.":
  "یک عدد صحیح بدهید، مانند `2`."
"Give sizes of 1 or more.":
  "هر اندازه را یک یا بیشتر بگیرید."
"Give the last layer 'activation: {0}', or set 'loss: binary_cross_entropy'.":
  "به لایهٔ آخر 'activation: {0}' بدهید، یا بنویسید 'loss: binary_cross_entropy'."
"Give the last layer 'activation: {0}'.":
  "به لایهٔ آخر 'activation: {0}' بدهید."
"Give the last layer a unit for each class, or one unit for a number.":
  "در لایهٔ آخر برای هر رده یک واحد بگذارید، یا برای هدف عددی یک واحد."
"Give the new value a name of its own, as h1 follows h0.":
  "به مقدار تازه نامی جدا بدهید، همان‌گونه که `h1` پس از `h0` می‌آید."
"Give the number of zeros on each side.":
  "تعداد صفرهای هر سو را بدهید."
"Give the size of each layer, such as 2-3-1, or 'graph'.":
  "اندازهٔ هر لایه را بدهید، مانند `2-3-1`، یا بنویسید 'graph'."
"Give them in this order: {0}.":
  "آن‌ها را به این ترتیب بدهید: {0}."
"Give them the same shape, or write @ for a matrix product.":
  "شکلشان را یکسان کنید، یا برای ضرب ماتریسی `@` بنویسید."
"Give this layer another activation.":
  "به این لایه تابع فعال‌سازی دیگری بدهید."
"Give up to {0} values, as in momentum=0,0.9.":
  "حداکثر {0} مقدار بدهید، مانند `momentum=0,0.9`."
"Group them into a few kinds: the limit is {0}.":
  "آن‌ها را در چند گروه جمع کنید؛ سقف مجاز {0} است."
"Head each one like out(H1).":
  "به هر ستون عنوانی مانند `out(H1)` بدهید."
"Head each update, starting with 'Update {0}'.":
  "برای هر به‌روزرسانی عنوانی بگذارید و با 'Update {0}' آغاز کنید."
"Head it 'Update {0}', or keep one try.":
  "عنوانش را 'Update {0}' بگذارید، یا فقط یک تلاش را نگه دارید."
"Head it 'Update {0}', or use --updates {1}.":
  "عنوانش را 'Update {0}' بگذارید، یا `--updates {1}` را به کار ببرید."
"Head its columns 'name' and 'id'.":
  "عنوان ستون‌هایش را 'name' و 'id' بگذارید."
"If a spreadsheet or another program has it open, close it and try again.":
  "اگر در صفحه‌گسترده یا برنامه‌ای دیگر باز است، آن را ببندید و دوباره تلاش کنید."
"If it is right, add --accept-guess.":
  "اگر درست است، `--accept-guess` را بیفزایید."
"If the last layer's weights are transposed, set 'weight_rows' under 'conventions'.":
  "اگر وزن‌های لایهٔ آخر ترانهاده‌اند، 'weight_rows' را زیر 'conventions' تنظیم کنید."
"ignore: [{0}]":
  "`ignore: [{0}]`"
"In 'layers' each layer is fed by the one before it alone.":
  "در 'layers' هر لایه فقط از لایهٔ پیش از خود ورودی می‌گیرد."
"in {0}, {1} is not known":
  "در {0}، نام {1} شناخته نیست"
"in {0}, {w1}":
  "در {0}، {w1}"
"Indent with spaces.":
  "برای تورفتگی فاصله بگذارید."
"Indices start at 1.":
  "اندیس‌ها از یک آغاز می‌شوند."
"input {0} is missing":
  "ورودی {0} داده نشده است"
"Inside double quotes a backslash starts an escape: use single quotes.":
  "بک‌اسلش درون نقل‌قول دوتایی معنای ویژه دارد؛ نقل‌قول تکی به کار ببرید."
"Install bptutor's 'fast' extra, or use the numpy backend.":
  "افزونهٔ 'fast' برنامه را نصب کنید، یا موتور numpy را به کار ببرید."
"Install it with: pip install 'bptutor[pdf]'":
  "آن را با این فرمان نصب کنید: `pip install 'bptutor[pdf]'`"
"Is one of them transposed?":
  "آیا یکی از آن‌ها ترانهاده است؟"
"It goes under a layer in 'layers', indented.":
  "جایش زیر یکی از لایه‌های 'layers' است، با تورفتگی."
"It goes under {0}, indented.":
  "جایش زیر {0} است، با تورفتگی."
"It has more than one meaning here: write {0}.":
  "اینجا بیش از یک معنا دارد؛ بنویسید {0}."
"It has none.":
  "هیچ گزینه‌ای ندارد."
"It is minus {0} under this sign of δ: ask for that.":
  "با این علامتِ دلتا، قرینهٔ {0} است؛ همان را بخواهید."
"It is not learned: add 'learn: [{0}]'.":
  "این مقدار یاد گرفته نمی‌شود؛ بیفزایید 'learn: [{0}]'."
"It stops after update {0}: set 'updates: {1}'.":
  "مسئله پس از به‌روزرسانی {0} تمام می‌شود؛ بنویسید 'updates: {1}'."
"It stops by 'epochs' or 'stop_below'.":
  "آموزش آن با 'epochs' یا 'stop_below' متوقف می‌شود."
"Its entries run from {0} to {1}.":
  "درایه‌هایش از {0} تا {1} هستند."
"Its options are {0}.":
  "گزینه‌هایش این‌هاست: {0}."
"Its slope is 0 wherever it has one, so no gradient can pass back through it.":
  "شیب آن هر جا که تعریف شده صفر است، پس هیچ گرادیانی از آن به عقب نمی‌گذرد."
"Keep a number to {0} characters.":
  "عدد را حداکثر با {0} نویسه بنویسید."
"Keep numbers below 1e308.":
  "عددها را کمتر از `1e308` نگه دارید."
"Keep one of the two, or give the later a name of its own, as h1 follows h0.":
  "یکی از دو را نگه دارید، یا به دومی نامی جدا بدهید، همان‌گونه که `h1` پس از `h0` می‌آید."
"Keep one of the two.":
  "فقط یکی از دو را نگه دارید."
"Keep one row.":
  "فقط یک سطر نگه دارید."
"Keep the one to differentiate.":
  "همان را نگه دارید که باید از آن مشتق گرفت."
"Keep these, in this order, or head them so: {0}.":
  "این ستون‌ها را به همین ترتیب نگه دارید، یا این عنوان‌ها را به آن‌ها بدهید: {0}."
"Lay it out like the scenario's weights.":
  "آن را مانند وزن‌های مسئله بچینید."
"layer {0}":
  "لایهٔ {0}"
"layer {0} has no weights":
  "لایهٔ {0} وزن ندارد"
"layer {0} has weights for {1} unit(s), but 'units' says otherwise":
  "لایهٔ {0} برای {1} واحد وزن دارد، اما 'units' چیز دیگری می‌گوید"
"Line {0}: {w1}.":
  "سطر {0}: {w1}."
"List 1 to {0} (the limit), each starting with '- weights:' or '- units:'.":
  "از یک تا {0} لایه (سقف مجاز) بنویسید که هر یک با '- weights:' یا '- units:' آغاز شود."
"List 1 to {0} (the limit), each such as '- q = x + y'.":
  "از یک تا {0} سطر (سقف مجاز) بنویسید، هر یک مانند '- q = x + y'."
"List numbers, or vectors of one length.":
  "عدد بنویسید، یا بردارهایی هم‌طول."
"List one entry for each input unit, and one label or target for each output.":
  "برای هر واحد ورودی یک عضو و برای هر خروجی یک برچسب یا هدف بنویسید."
"List the givens that an update moves, as in 'learn: [{0}]'.":
  "داده‌هایی را که به‌روزرسانی تغییر می‌دهد نام ببرید، مانند 'learn: [{0}]'."
"List the givens that may move, as in 'learn: [{0}]', and add a 'learning_rate'.":
  "داده‌هایی را که می‌توانند تغییر کنند نام ببرید، مانند 'learn: [{0}]'، و 'learning_rate' را بیفزایید."
"List whole givens: {0}.":
  "داده‌ها را کامل نام ببرید: {0}."
"Look for a division by zero or an overflow.":
  "دنبال تقسیم بر صفر یا سرریز بگردید."
"loss 'cross_entropy' needs targets that add up to 1":
  "زیان 'cross_entropy' هدف‌هایی می‌خواهد که جمعشان یک باشد"
"loss 'output' has no target to train towards":
  "زیان 'output' هدفی ندارد که آموزش به سویش برود"
"loss 'output' needs a single output":
  "زیان 'output' فقط یک خروجی می‌خواهد"
"loss 'output' takes no target":
  "زیان 'output' هدف نمی‌گیرد"
"loss '{0}' needs targets from 0 to 1":
  "زیان '{0}' هدف‌هایی از صفر تا یک می‌خواهد"
"Mark it by hand, or type it in.":
  "آن را دستی تصحیح کنید، یا تایپش کنید."
"Match them.":
  "آن‌ها را یکسان کنید."
"Moodle finds students by ID number, email or username, and this class has none of them for everybody":
  "سامانهٔ Moodle دانشجویان را با شماره، رایانامه یا نام کاربری می‌یابد و هیچ‌یک از این‌ها برای همهٔ کلاس نیامده است"
"Move 'input' and 'target' into the list.":
  "کلیدهای 'input' و 'target' را به درون فهرست ببرید."
"Move it, or name another folder.":
  "آن را جابه‌جا کنید، یا پوشهٔ دیگری بدهید."
"Move its line up.":
  "سطرش را بالاتر ببرید."
"Name a column by its position, from 1 to {0}.":
  "ستون را با جایگاهش مشخص کنید، از یک تا {0}."
"Name a file in a folder that exists.":
  "فایلی در پوشه‌ای موجود را نام ببرید."
"Name a file of scenarios/, such as v01.":
  "فایلی از پوشهٔ `scenarios/` را نام ببرید، مانند `v01`."
"Name a folder that has room and may be written to.":
  "پوشه‌ای بدهید که جا داشته باشد و نوشتن در آن مجاز باشد."
"Name a sheet after the scenario; 'check --blank' writes one to fill in.":
  "پس از نام مسئله، برگه‌ای را نام ببرید. فرمان 'check --blank' برگه‌ای برای پر کردن می‌سازد."
"Name its unit, as in {0}({1}).":
  "واحدش را نام ببرید، مانند `{0}({1})`."
"Name one given number, such as {0}.":
  "یکی از عددهای داده‌شده را نام ببرید، مانند {0}."
"Name one such as {0}.":
  "نامی بدهید مانند {0}."
"Name the one that 'practice' wrote.":
  "پوشه‌ای را بدهید که فرمان 'practice' ساخته است."
"Name the scenario as it was, or start afresh without --resume.":
  "مسئله را همان‌گونه که بود بدهید، یا بدون `--resume` از نو آغاز کنید."
"Name the set's folder.":
  "پوشهٔ مجموعه را بدهید."
"Name the table, and its target column.":
  "جدول و ستون هدفش را نام ببرید."
"Names look like {0} or grad({1}), and case matters.":
  "نام‌ها مانند {0} یا `grad({1})` هستند و بزرگی و کوچکی حرف‌ها مهم است."
"Names look like {0}.":
  "نمونهٔ نام‌ها: {0}."
"nesting is past the limit of {0}":
  "عمق تودرتویی از سقف {0} گذشته است"
"no column holds responses with this set's {0} parts":
  "هیچ ستونی پاسخ‌هایی با {0} بخشِ این مجموعه ندارد"
"no column is left for the inputs":
  "ستونی برای ورودی‌ها نمانده است"
"no column is named after a quantity":
  "هیچ ستونی نام یک کمیت را ندارد"
"no part of the lesson is left":
  "چیزی از درس باقی نمانده است"
"no row has a target":
  "هیچ سطری هدف ندارد"
"no row is filled in":
  "هیچ سطری پر نشده است"
"no variant could be found with every line clear of its corners, and the gradients clear of zero":
  "نسخه‌ای پیدا نشد که همهٔ سطرهایش از نقطه‌های شکست و گرادیان‌هایش از صفر دور باشند"
"no variant could be found with every unit unsaturated and every δ clear of zero":
  "نسخه‌ای پیدا نشد که هیچ واحدش اشباع نباشد و همهٔ دلتاهایش از صفر دور باشند"
"Not answered: {w0}":
  "بی‌پاسخ ماند: {w0}"
"Not marked ({0}): {w1}":
  "تصحیح نشد ({0}): {w1}"
"notation 'fausett' has letters for one hidden layer":
  "نمادگذاری 'fausett' فقط برای یک لایهٔ مخفی حرف دارد"
"nothing can be worked out from what is given":
  "از داده‌ها چیزی نمی‌توان حساب کرد"
"nothing in the column shows whether {0} has decimals or thousands":
  "چیزی در ستون نشان نمی‌دهد که جداکنندهٔ {0} ممیز است یا هزارگان"
"numba does not work here ({0})":
  "کتابخانهٔ numba اینجا کار نمی‌کند ({0})"
"numba is not installed":
  "کتابخانهٔ numba نصب نیست"
"Numbers go under a layer in 'layers', and a word such as 'fixed' under 'conventions'.":
  "عددها زیر یکی از لایه‌های 'layers' می‌آیند و واژه‌ای مانند 'fixed' زیر 'conventions'."
"one of the {0}":
  "یکی از عضوهای {0}"
"only some examples have '{0}'":
  "فقط برخی مثال‌ها '{0}' دارند"
"Only the layer just before feeds a layer: for a skip connection, write a 'graph'.":
  "هر لایه فقط از لایهٔ پیش از خود ورودی می‌گیرد؛ برای اتصال میان‌بر یک 'graph' بنویسید."
"Open it in a spreadsheet, and save it again with no password.":
  "آن را در صفحه‌گسترده باز کنید و دوباره بدون گذرواژه ذخیره کنید."
"optimizer '{0}' takes no momentum":
  "بهینه‌ساز '{0}' گشتاور نمی‌گیرد"
"Otherwise choose another name, or add --force.":
  "وگرنه نام دیگری برگزینید، یا `--force` را بیفزایید."
"outer takes two vectors, not {w0} and {w1}":
  "تابع outer دو بردار می‌گیرد، نه {w0} و {w1}"
"padding {0} does not suit this kernel":
  "حاشیهٔ {0} با این هسته سازگار نیست"
"Press Enter to leave a question blank.":
  "برای بی‌پاسخ گذاشتن پرسش، کلید Enter را بزنید."
"Put all the rows on one sheet, or hide the sheet that is not wanted.":
  "همهٔ سطرها را در یک برگه بگذارید، یا برگهٔ ناخواسته را پنهان کنید."
"Put back a copy of it, or start afresh.":
  "رونوشتی از آن را بازگردانید، یا از نو آغاز کنید."
"Put each row in brackets, with any minus against its number: - [-0.33, 0.07]":
  "هر سطر را در قلاب بگذارید و علامت منفی را به عددش بچسبانید: `- [-0.33, 0.07]`"
"Put it beside 'optimizer'.":
  "آن را در کنار 'optimizer' بگذارید."
"Put many examples in a CSV under 'data', for 'bptutor train'.":
  "مثال‌های پرشمار را در فایل CSV زیر 'data' بگذارید تا 'bptutor train' بخواند."
"Put ours first: \"{0}\": {1}":
  "نامِ برنامه را اول بیاورید: `\"{0}\": {1}`"
"Put quotes around numbers with a decimal comma.":
  "عددهایی را که ویرگول اعشار دارند در نقل‌قول بگذارید."
"Put quotes around the name.":
  "نام را در نقل‌قول بگذارید."
"Put text that holds a colon in quotes.":
  "متنی را که دونقطه دارد در نقل‌قول بگذارید."
"Put the input first.":
  "ورودی را اول بیاورید."
"Put × or a comma between them.":
  "میانشان علامت ضرب یا ویرگول بگذارید."
"Remove 'folds' and 'validation'.":
  "کلیدهای 'folds' و 'validation' را بردارید."
"Remove 'forward'.":
  "کلید 'forward' را بردارید."
"Remove 'units', or mend the weights.":
  "کلید 'units' را بردارید، یا وزن‌ها را درست کنید."
"Remove 'validation'.":
  "کلید 'validation' را بردارید."
"Remove it.":
  "آن را بردارید."
"Remove one of the two.":
  "یکی از دو را بردارید."
"Remove the '---' above it.":
  "سطر '---' بالای آن را بردارید."
"Remove the extra ones, or put quotes around numbers with a decimal comma.":
  "اضافه‌ها را بردارید، یا عددهایی را که ویرگول اعشار دارند در نقل‌قول بگذارید."
"Remove the target, or choose another loss.":
  "هدف را بردارید، یا تابع زیان دیگری برگزینید."
"Rename one.":
  "نام یکی را عوض کنید."
"Run 'npm install pyodide@{0}', and name the folder node_modules/pyodide.":
  "فرمان 'npm install pyodide@{0}' را اجرا کنید و پوشهٔ `node_modules/pyodide` را بدهید."
"Save it as UTF-8 text.":
  "آن را به صورت متن با کدگذاری `UTF-8` ذخیره کنید."
"Say which example of the batch, as in {0}.":
  "بگویید کدام مثالِ دسته، مانند {0}."
"Scale the targets down.":
  "مقیاس هدف‌ها را کوچک کنید."
"Scale them down.":
  "مقیاسشان را کوچک کنید."
"Set 'batch_size: 1', or use 'old_weights'.":
  "بنویسید 'batch_size: 1'، یا 'old_weights' را به کار ببرید."
"Set 'conventions: {{delta: output_minus_target}}', or leave this name out: it is read as it is.":
  "بنویسید 'conventions: {{delta: output_minus_target}}'، یا این نام را بردارید، چون همین‌گونه هم خوانده می‌شود."
"Set any that is not with --column, where {0} is no question.":
  "هر کدام را که درست نیست با `--column` تعیین کنید؛ {0} یعنی آن ستون پرسش نیست."
"Set PYTHONUTF8=1, or write a page with '-o FILE.html'.":
  "متغیر `PYTHONUTF8=1` را تنظیم کنید، یا با '-o FILE.html' صفحه‌ای بسازید."
"sheet {0} is past the limit of {1} cells":
  "برگهٔ {0} از سقف {1} خانه گذشته است"
"sheets {0} and {1} both hold such a table":
  "برگه‌های {0} و {1} هر دو چنین جدولی دارند"
"Shorten it.":
  "آن را کوتاه کنید."
"softmax is only for the last layer":
  "سافت‌مکس فقط برای لایهٔ آخر است"
"some columns do not say which question they answer":
  "برخی ستون‌ها نمی‌گویند پاسخ کدام پرسش‌اند"
"some rows here start with a dash, which may be a minus sign":
  "برخی سطرهای اینجا با خط تیره‌ای آغاز می‌شوند که شاید علامت منفی باشد"
"something is missing at the end":
  "چیزی در پایان جا افتاده است"
"Split it.":
  "آن را چند بخش کنید."
"Start each entry with '- '.":
  "هر عضو را با خط تیره و یک فاصله آغاز کنید."
"Start it with one, as in 'out(H1) = 0.76'.":
  "آن را با یک نام آغاز کنید، مانند 'out(H1) = 0.76'."
"Start with a Latin or Greek letter, and use up to {0} letters, digits and _.":
  "با حرفی لاتین یا یونانی آغاز کنید و حداکثر {0} حرف و رقم و زیرخط به کار ببرید."
"State 'grad({0})' under 'given', or end on a number, such as sum({1}).":
  "مقدار 'grad({0})' را زیر 'given' بدهید، یا با یک عدد تمام کنید، مانند `sum({1})`."
"That connection does not exist.":
  "چنین اتصالی وجود ندارد."
"That derivative has no line of its own.":
  "این مشتق سطر جداگانه‌ای ندارد."
"That is a whole array: name one entry, as in {0}.":
  "این یک آرایهٔ کامل است؛ یک درایه را نام ببرید، مانند {0}."
"That is a whole layer: name one unit.":
  "این یک لایهٔ کامل است؛ یک واحد را نام ببرید."
"That unit has no bias.":
  "این واحد بایاس ندارد."
"the activation {0} has no name in it":
  "در تابع فعال‌سازی {0} هیچ نامی نیست"
"the activation {0} has {1} in it":
  "در تابع فعال‌سازی {0} بیش از یک نام هست: {1}"
"the comma in {0} may be a decimal comma or mark thousands":
  "ویرگول در {0} ممکن است ممیز باشد یا جداکنندهٔ هزارگان"
"the dash in {0} may be a minus sign or start a list item":
  "خط تیره در {0} ممکن است علامت منفی باشد یا آغاز عضوی از فهرست"
"the end of {0} may be a power of ten or a subtraction":
  "پایان {0} ممکن است توان ده باشد یا تفریق"
"the file is past the limit of {0} MB":
  "فایل از سقف {0} مگابایت بزرگ‌تر است"
"the file is past the limit of {0} values, counting what aliases repeat":
  "فایل، با شمردن آنچه ارجاع‌ها تکرار می‌کنند، از سقف {0} مقدار گذشته است"
"the format {0} is not text":
  "قالب {0} متنی نیست"
"the formula is past the limit of {0} characters":
  "فرمول از سقف {0} نویسه بلندتر است"
"the formula: {w0}.":
  "فرمول: {w0}."
"the last line, {0}, is an array, and its gradient is not stated":
  "سطر آخر، {0}، آرایه است و گرادیانش داده نشده است"
"the last line, {0}, is an array, so there is no one number to make smaller":
  "سطر آخر، {0}، آرایه است، پس یک عدد یگانه برای کم کردن نداریم"
"the lesson has more rows than a sheet":
  "سطرهای درس بیش از گنجایش یک برگه است"
"The line has no slope at this point.":
  "این سطر در این نقطه مشتق ندارد."
"The line {0} does not use {1} itself, or nothing forks there.":
  "سطر {0} خودِ {1} را به کار نمی‌برد، یا آنجا انشعابی نیست."
"the line {0} has no name":
  "سطر {0} نام ندارد"
"The matrix looks transposed: swap rows and columns, or set 'conventions: {{weight_rows: {0}}}'.":
  "ماتریس ترانهاده به نظر می‌رسد؛ جای سطرها و ستون‌ها را عوض کنید، یا بنویسید 'conventions: {{weight_rows: {0}}}'."
"the name":
  "نام"
"the name for {0} is empty or too long":
  "نامِ {0} خالی یا بیش از حد بلند است"
"the name {0} already means {1}":
  "نام {0} از پیش به معنای {1} است"
"the network has {0} output(s) for {1} target columns":
  "شبکه برای {1} ستون هدف، {0} خروجی دارد"
"the network is past the limit of {0} weights or {1} units a layer":
  "شبکه از سقف {0} وزن یا {1} واحد در هر لایه گذشته است"
"the network overflows on these inputs":
  "شبکه با این ورودی‌ها سرریز می‌کند"
"the network takes {0} inputs":
  "شبکه {0} ورودی می‌گیرد"
"the network's inputs are not all here: there is no column {0}":
  "همهٔ ورودی‌های شبکه اینجا نیستند؛ ستون {0} وجود ندارد"
"the output would replace an input":
  "خروجی جای یکی از فایل‌های ورودی را می‌گیرد"
"the output would replace {w0}":
  "خروجی جای {w0} را می‌گیرد"
"the product of {w0} and {w1} may be by element or a matrix product":
  "ضرب {w0} در {w1} ممکن است درایه به درایه باشد یا ماتریسی"
"the roster has no header":
  "فهرست کلاس سطر عنوان ندارد"
"the roster is past the limit of {0} students":
  "فهرست کلاس از سقف {0} دانشجو گذشته است"
"the roster lists nobody":
  "در فهرست کلاس کسی نیست"
"the row of {0} has more cells than the header":
  "سطر {0} بیش از سطر عنوان خانه دارد"
"the run blows up at {0}, which overflows":
  "محاسبه در {0} سرریز می‌کند و از هم می‌پاشد"
"the scenario":
  "فایل مسئله"
"the scenario has no 'answers'":
  "مسئله 'answers' ندارد"
"the scenario has no 'layers' and no 'graph'":
  "مسئله نه 'layers' دارد و نه 'graph'"
"the set lists no question that earns points":
  "مجموعه هیچ پرسش بارم‌داری ندارد"
"the sheet is past the limit of {0} answers":
  "برگه از سقف {0} پاسخ گذشته است"
"the sheet is past the limit of {0} MB":
  "برگه از سقف {0} مگابایت بزرگ‌تر است"
"the site would replace this file, which 'bptutor site' did not write or which has been changed since":
  "وبگاه جای این فایل را می‌گیرد، که 'bptutor site' آن را ننوشته یا پس از آن تغییر کرده است"
"the slash in {0} is ambiguous: a fraction bar, or a Persian decimal point":
  "خط مورب در {0} دوپهلوست: خط کسری است یا ممیز فارسی"
"the table has no header, and so no column {0}":
  "جدول سطر عنوان ندارد، پس ستون {0} هم ندارد"
"the table has no row below its header":
  "جدول زیر عنوانش سطری ندارد"
"the table has {0} columns for {1} inputs, and no header that says which is which":
  "جدول برای {1} ورودی {0} ستون دارد، و عنوانی ندارد که بگوید کدام کدام است"
"the table is empty":
  "جدول خالی است"
"the target has {0} different value(s) ({1}), and the network {2} output(s)":
  "هدف {0} مقدار متفاوت دارد ({1}) و شبکه {2} خروجی"
"the text is past a browser's limit of {0} characters":
  "متن از سقف {0} نویسه در مرورگر گذشته است"
"the trace would have about {0} quantities, past a browser's limit of {1}":
  "محاسبه حدود {0} کمیت خواهد داشت، بیش از سقف {1} در مرورگر"
"the trace would have about {0} quantities, past the limit of {1}":
  "محاسبه حدود {0} کمیت خواهد داشت، بیش از سقف {1}"
"The units are {0}.":
  "واحدها این‌ها هستند: {0}."
"the workbook unpacks to more than the limit of {0} MB":
  "صفحه‌گسترده پس از باز شدن از سقف {0} مگابایت می‌گذرد"
"there are no answers in this file":
  "در این فایل پاسخی نیست"
"there are no answers on this sheet":
  "در این برگه پاسخی نیست"
"there are too few examples for a validation set":
  "مثال‌ها برای مجموعهٔ تأیید کافی نیستند"
"there is a '{0}', but nothing to learn":
  "کلید '{0}' آمده، اما چیزی برای یاد گرفتن نیست"
"there is a tab in the indentation":
  "در تورفتگی نویسهٔ تب آمده است"
"there is no 'graph' to descend":
  "هیچ 'graph' برای نزول گرادیان نیست"
"there is no 'input'":
  "کلید 'input' نیامده است"
"there is no 'learning_rate'":
  "کلید 'learning_rate' نیامده است"
"there is no 'target' to train towards":
  "کلید 'target' نیامده است تا آموزش به سویش برود"
"there is no 'variant' column":
  "ستون 'variant' وجود ندارد"
"there is no column {0}":
  "ستون {0} وجود ندارد"
"there is no format {0}":
  "قالب {0} وجود ندارد"
"there is no function {0}":
  "تابعی به نام {0} وجود ندارد"
"there is no language {0}":
  "زبان {0} وجود ندارد"
"there is no one chapter {0}":
  "نام {0} یک فصل معین را مشخص نمی‌کند"
"there is no setting {0}":
  "تنظیمی به نام {0} وجود ندارد"
"there is no step {0} here":
  "اینجا گامی به نام {0} نیست"
"there is no such scenario file, and no bundled one of that name":
  "نه فایل مسئله‌ای با این نام هست و نه مسئلهٔ آماده‌ای"
"there is no unit {0}":
  "واحد {0} وجود ندارد"
"there is no variant {0}":
  "نسخهٔ {0} وجود ندارد"
"there is no {0} to work out in this scenario":
  "در این مسئله {0} برای حساب کردن وجود ندارد"
"there is nothing to work out":
  "چیزی برای حساب کردن نیست"
"this alias has no finished anchor":
  "این ارجاع لنگر کاملی ندارد"
"this ARFF file has no @attribute or no @data line":
  "این فایل ARFF سطر `@attribute` یا سطر `@data` ندارد"
"this file exists":
  "این فایل وجود دارد"
"this file has decimal commas, so a comma in 'input' may be one too":
  "این فایل ویرگول اعشار دارد، پس ویرگول در 'input' هم شاید ممیز باشد"
"this file is from a later bptutor":
  "این فایل از نسخهٔ تازه‌تری از برنامه است"
"this file is not that of Pyodide {0}":
  "این فایل از آنِ `Pyodide {0}` نیست"
"this file is read-only":
  "این فایل فقط‌خواندنی است"
"this folder has no {0}":
  "این پوشه {0} را ندارد"
"this folder holds no practice set":
  "در این پوشه مجموعهٔ تمرینی نیست"
"this graph has nothing to learn":
  "این گراف چیزی برای یاد گرفتن ندارد"
"this graph is in symbols: {0} has no number to start from":
  "این گراف نمادین است و {0} عددی برای آغاز ندارد"
"This is a guess at them:":
  "این حدسی دربارهٔ آن‌هاست:"
"this is not a text file":
  "این فایل متنی نیست"
"this is not a workbook that can be read ({0})":
  "این صفحه‌گسترده خوانده نمی‌شود ({0})"
"this is not valid YAML ({0})":
  "این متن YAML معتبر نیست ({0})"
"this is too long for one PDF":
  "این برای یک PDF بیش از حد بلند است"
"this layer alone has no learning rate":
  "فقط این لایه نرخ یادگیری ندارد"
"this line goes on from no name":
  "این سطر ادامهٔ هیچ نامی نیست"
"this list is past the limit of {0} values":
  "این فهرست از سقف {0} مقدار گذشته است"
"this network has been trained on its examples, so none of them can be held out":
  "این شبکه با مثال‌هایش آموزش دیده است، پس هیچ‌یک را نمی‌توان کنار گذاشت"
"this network's weights are still random":
  "وزن‌های این شبکه هنوز تصادفی‌اند"
"this output's encoding ({0}) cannot show language '{1}'":
  "کدگذاری این خروجی ({0}) نمی‌تواند زبان '{1}' را نشان دهد"
"this progress is damaged":
  "این سابقهٔ پیشرفت آسیب دیده است"
"this progress is from a later bptutor":
  "این سابقهٔ پیشرفت از نسخهٔ تازه‌تری از برنامه است"
"this row has more cells than the header":
  "این سطر بیش از سطر عنوان خانه دارد"
"this row has none of the inputs":
  "این سطر هیچ‌یک از ورودی‌ها را ندارد"
"this row has {0} values for {1} attributes":
  "این سطر برای {1} ویژگی {0} مقدار دارد"
"this row of '{0}' has {1} number(s), where {2} are needed":
  "این سطرِ '{0}' دارای {1} عدد است، اما {2} عدد لازم است"
"this row of {0} has {1} numbers, and the first has {2}":
  "این سطرِ {0} دارای {1} عدد است و سطر نخست {2} عدد"
"this saved network holds only a sample of its data":
  "این شبکهٔ ذخیره‌شده فقط نمونه‌ای از داده‌هایش را دارد"
"this scenario has no step to work out":
  "این مسئله گامی برای حساب کردن ندارد"
"this scenario has no {0}":
  "این مسئله {0} را ندارد"
"this set is from another version of bptutor":
  "این مجموعه از نسخهٔ دیگری از برنامه است"
"this site has no example {0}":
  "این وبگاه مثال {0} را ندارد"
"this sparse row cannot be read":
  "این سطر تُنُک خوانده نمی‌شود"
"this work belongs to another scenario, or the scenario's numbers have changed since":
  "این حل از آنِ مسئلهٔ دیگری است، یا عددهای مسئله پس از آن تغییر کرده‌اند"
"this work names no variant":
  "در این حل نسخه‌ای نام برده نشده است"
"those options do not go together":
  "این گزینه‌ها با هم جمع نمی‌شوند"
"To leave it out, put this under 'data':":
  "برای کنار گذاشتنش، این را زیر 'data' بگذارید:"
"To leave them out, put this under 'data':":
  "برای کنار گذاشتنشان، این را زیر 'data' بگذارید:"
"To mark a whole sheet, use 'bptutor check' on {0}.":
  "برای تصحیح یک برگهٔ کامل، 'bptutor check' را روی {0} اجرا کنید."
"To mark it, name it after the scenario.":
  "برای تصحیح آن، نامش را پس از نام مسئله بیاورید."
"To train it further, put the original 'data' in place of 'examples' and 'encoding'.":
  "برای ادامهٔ آموزش، 'data' اصلی را به جای 'examples' و 'encoding' بگذارید."
"too few digits cannot cost {0}":
  "کسر نمره برای کمی رقم‌ها نمی‌تواند {0} باشد"
"Trace fewer updates or a smaller network, or use 'bptutor train' to run it to the end.":
  "به‌روزرسانی‌های کمتر یا شبکه‌ای کوچک‌تر را دنبال کنید، یا با 'bptutor train' آن را تا پایان آموزش دهید."
"Trace fewer updates, or choose one --update.":
  "به‌روزرسانی‌های کمتری را دنبال کنید، یا با `--update` یکی را برگزینید."
"Train it with '--save FILE', and predict with that file.":
  "آن را با '--save FILE' آموزش دهید و با همان فایل پیش‌بینی کنید."
"Try a smaller learning rate, smaller inputs or weights, or fewer updates.":
  "نرخ یادگیری کوچک‌تر، ورودی‌ها یا وزن‌های کوچک‌تر، یا به‌روزرسانی‌های کمتر را بیازمایید."
"Try more --digits, fewer updates or layers, or another learning rate.":
  "رقم‌های بیشتر با `--digits`، به‌روزرسانی‌ها یا لایه‌های کمتر، یا نرخ یادگیری دیگری را بیازمایید."
"Try other numbers, or add a small constant.":
  "عددهای دیگری را بیازمایید، یا ثابت کوچکی بیفزایید."
"Try other numbers.":
  "عددهای دیگری را بیازمایید."
"Try smaller numbers.":
  "عددهای کوچک‌تری را بیازمایید."
"Try smaller ones.":
  "مقدارهای کوچک‌تری را بیازمایید."
"two columns are called {0}":
  "دو ستون به نام {0} هست"
"two outputs would share this file":
  "دو خروجی در همین یک فایل نوشته می‌شوند"
"unknown key {0} in {w1}":
  "کلید {0} در {w1} شناخته نیست"
"unknown name {0} in {1}":
  "نام {0} در {1} شناخته نیست"
"Unpack it, and name the folder.":
  "آن را از حالت فشرده درآورید و پوشه را بدهید."
"Upgrade bptutor.":
  "برنامه را به‌روز کنید."
"Use '--backend numpy', install numba again, or set NUMBA_CACHE_DIR to a folder that can be written.":
  "گزینهٔ '--backend numpy' را به کار ببرید، یا numba را دوباره نصب کنید، یا NUMBA_CACHE_DIR را پوشه‌ای نوشتنی بگذارید."
"Use 'nielsen' or 'ng', which number the layers.":
  "از 'nielsen' یا 'ng' استفاده کنید که لایه‌ها را شماره می‌زنند."
"Use 'sigmoid', its smooth form.":
  "از 'sigmoid' استفاده کنید که شکل هموار آن است."
"Use --quiz, or give it numbers.":
  "گزینهٔ `--quiz` را به کار ببرید، یا به آن عدد بدهید."
"Use 1 for no scaling.":
  "برای آنکه مقیاس تغییر نکند، یک بگذارید."
"Use 1 or more.":
  "یک یا بیشتر بدهید."
"Use 1 to {0}.":
  "عددی از یک تا {0} بدهید."
"Use 1 up to the limit of {0}.":
  "عددی از یک تا سقف {0} بدهید."
"Use @ instead.":
  "به جای آن `@` را به کار ببرید."
"Use a one-hot target such as [0, 1, 0], or fractions such as 1/3.":
  "هدفی بدهید که یک درایه‌اش یک و بقیه صفر باشد، مانند `[0, 1, 0]`، یا کسرهایی مانند `1/3`."
"Use a share from 0 to 1.":
  "سهمی از صفر تا یک بدهید."
"Use a shorter one, or the command line.":
  "متن کوتاه‌تری بدهید، یا خط فرمان را به کار ببرید."
"Use a smaller network, fewer updates, or the command line.":
  "شبکه‌ای کوچک‌تر، به‌روزرسانی‌های کمتر، یا خط فرمان را به کار ببرید."
"Use a smaller one.":
  "کوچک‌ترش را به کار ببرید."
"Use a whole number from {0} up to the limit of {1}.":
  "عددی صحیح از {0} تا سقف {1} بدهید."
"Use an 'epsilon' above 0.":
  "مقدار 'epsilon' را بزرگ‌تر از صفر بگیرید."
"Use another function here.":
  "اینجا تابع دیگری به کار ببرید."
"Use decimal points, with a space after each comma.":
  "نقطهٔ اعشار به کار ببرید و پس از هر ویرگول فاصله بگذارید."
"Use decimal points, with a space after each comma: [0.5, 0.3].":
  "نقطهٔ اعشار به کار ببرید و پس از هر ویرگول فاصله بگذارید: `[0.5, 0.3]`."
"Use fewer folds.":
  "دسته‌های اعتبارسنجی را کمتر کنید."
"Use fewer rows.":
  "سطرها را کمتر کنید."
"Use fewer units.":
  "واحدها را کمتر کنید."
"Use folds or validation on the scenario that it came from.":
  "اعتبارسنجی متقابل یا مجموعهٔ تأیید را روی مسئلهٔ اصلی آن به کار ببرید."
"Use numbers, + - * / ^, brackets, and functions such as exp, ln, tanh, sqrt and max.":
  "از عدد، عملگرهای `+ - * / ^`، پرانتز و تابع‌هایی مانند `exp, ln, tanh, sqrt, max` استفاده کنید."
"Use numbers, names, + - * / ^, brackets, and functions such as exp.":
  "از عدد، نام، عملگرهای `+ - * / ^`، پرانتز و تابع‌هایی مانند exp استفاده کنید."
"Use one of --quiz, --exam and --find.":
  "فقط یکی از این‌ها را به کار ببرید: `--quiz, --exam, --find`."
"Use one of: {0}.":
  "یکی از این‌ها را به کار ببرید: {0}."
"Use smaller arrays.":
  "آرایه‌های کوچک‌تری به کار ببرید."
"Use two vectors, or two matrices.":
  "دو بردار یا دو ماتریس به کار ببرید."
"Use {0} or more, and less than {1}.":
  "عددی بدهید که دست‌کم {0} و کمتر از {1} باشد."
"Use {0} or more.":
  "عددی بدهید که دست‌کم {0} باشد."
"what stands under {0} belongs to update {1}, which was not traced":
  "آنچه زیر {0} آمده از آنِ به‌روزرسانی {1} است، که حساب نشده است"
"With softmax, set 'loss: cross_entropy'.":
  "با سافت‌مکس بنویسید 'loss: cross_entropy'."
"Without a 'learning_rate' it ends after the gradients.":
  "بدون 'learning_rate' مسئله پس از گرادیان‌ها تمام می‌شود."
"Without a 'target' it ends after the forward pass.":
  "بدون 'target' مسئله پس از انتشار به سمت جلو تمام می‌شود."
"Work it in several lines.":
  "آن را در چند سطر حساب کنید."
"Write * for the first, or @ for the second.":
  "برای اولی `*` و برای دومی `@` بنویسید."
"Write ? for a missing value, and put quotes around one with a space.":
  "به جای مقدار گمشده `?` بنویسید و مقداری را که فاصله دارد در نقل‌قول بگذارید."
"Write [-{0}] or [{1}].":
  "بنویسید `[-{0}]` یا `[{1}]`."
"Write a fraction such as 1/2.":
  "کسری بنویسید مانند `1/2`."
"Write a number.":
  "یک عدد بنویسید."
"Write a part of it at a time, or choose .html.":
  "آن را بخش به بخش بنویسید، یا پسوند `.html` را برگزینید."
"Write both of its names as the lesson does, or declare yours under 'names' or 'notation'.":
  "هر دو نام آن را مانند درس بنویسید، یا نام‌های خود را زیر 'names' یا 'notation' معرفی کنید."
"Write each as '- {{input: [0, 1], target: [1]}}'.":
  "هر یک را چنین بنویسید: '- {{input: [0, 1], target: [1]}}'."
"Write each as '- {{name: out(H1), points: 1}}'.":
  "هر یک را چنین بنویسید: '- {{name: out(H1), points: 1}}'."
"Write each as 'x = 1;'.":
  "هر یک را چنین بنویسید: 'x = 1;'."
"Write each entry as 'key: value'.":
  "هر عضو را چنین بنویسید: 'key: value'."
"Write each entry on a line of its own as 'key: value', with a space after the colon.":
  "هر عضو را در سطری جدا به شکل 'key: value' بنویسید، با فاصله‌ای پس از دونقطه."
"Write each line as 'name = value'.":
  "هر سطر را چنین بنویسید: 'name = value'."
"Write every cell with a percent sign, or none.":
  "یا همهٔ خانه‌ها را با علامت درصد بنویسید یا هیچ‌کدام را."
"Write it as 'key: value'.":
  "آن را چنین بنویسید: 'key: value'."
"Write it as 'name = formula'.":
  "آن را چنین بنویسید: 'name = formula'."
"Write it as --column '5=out(H1)'.":
  "آن را چنین بنویسید: `--column '5=out(H1)'`."
"Write it as in sum(x, axis=0) or maxpool(x, 2).":
  "آن را مانند `sum(x, axis=0)` یا `maxpool(x, 2)` بنویسید."
"Write it as {{0 1.5, 3 yes}}.":
  "آن را چنین بنویسید: `{{0 1.5, 3 yes}}`."
"Write it for a single unit.":
  "آن را برای یک واحد بنویسید."
"Write it in one name, for the net input, as in 'x / (1 + abs(x))'.":
  "آن را بر حسب یک نام برای ورودی خالص بنویسید، مانند 'x / (1 + abs(x))'."
"Write it inside the working of the one that uses it.":
  "آن را درون محاسبهٔ سطری بنویسید که به کارش می‌برد."
"Write it on the key's own line, and put text with brackets or colons in quotes.":
  "آن را در سطر خود کلید بنویسید و متنی را که قلاب یا دونقطه دارد در نقل‌قول بگذارید."
"Write it with a decimal point, such as {0}.{1}.":
  "آن را با نقطهٔ اعشار بنویسید، مانند `{0}.{1}`."
"Write its 'examples' out.":
  "مثال‌هایش را زیر 'examples' بنویسید."
"Write lines such as 'out(H1) = 0.7595'.":
  "سطرهایی بنویسید مانند 'out(H1) = 0.7595'."
"Write lines such as '{0}'.":
  "سطرهایی بنویسید مانند '{0}'."
"Write numbers with a decimal point.":
  "عددها را با نقطهٔ اعشار بنویسید."
"Write one output's share in 'out' and 'target', as in '(target - out)^4'.":
  "سهم یک خروجی را بر حسب 'out' و 'target' بنویسید، مانند '(target - out)^4'."
"Write one plain number in each cell, with a column for each part.":
  "در هر خانه یک عدد ساده بنویسید و برای هر بخش ستونی بگذارید."
"Write one such as 0.25, -3 or 1e-3.":
  "عددی بنویسید مانند `0.25, -3, 1e-3`."
"Write one such as [0.1, 0.2].":
  "فهرستی بنویسید مانند `[0.1, 0.2]`."
"Write the value out.":
  "خود مقدار را بنویسید."
"Write them as probabilities.":
  "آن‌ها را به صورت احتمال بنویسید."
"Write this as a 'graph', like the bundled '{0}'.":
  "این را به صورت 'graph' بنویسید، مانند مسئلهٔ آمادهٔ '{0}'."
"Write {0} or {1}.":
  "بنویسید {0} یا {1}."
"{0} cannot be a name":
  "نمی‌توان {0} را نام قرار داد"
"{0} cannot be listed in one array":
  "نمی‌توان {0} را در یک آرایه آورد"
"{0} divides by zero":
  "در {0} تقسیم بر صفر هست"
"{0} divides by zero: {1}":
  "در {0} تقسیم بر صفر هست: {1}"
"{0} does not have one value for each name":
  "در {0} برای هر نام یک مقدار نیامده است"
"{0} does not say which update it is, as an epoch here has {1}":
  "از {0} معلوم نیست کدام به‌روزرسانی است، چون هر دوره در اینجا {1} به‌روزرسانی دارد"
"{0} folds need as many examples, and there are {1}":
  "برای {0} دستهٔ اعتبارسنجی همان تعداد مثال لازم است، اما {1} مثال هست"
"{0} has no '='":
  "در {0} علامت مساوی نیست"
"{0} has no entries":
  "در {0} درایه‌ای نیست"
"{0} has no such option":
  "تابع {0} چنین گزینه‌ای ندارد"
"{0} has no value":
  "عبارت {0} مقدار ندارد"
"{0} has no value in it":
  "در {0} مقداری نیست"
"{0} has no value: {1}":
  "کمیت {0} مقدار ندارد: {1}"
"{0} has points, but is not asked for":
  "کمیت {0} بارم دارد، اما خواسته نشده است"
"{0} has the opposite sign to δ here":
  "علامت {0} در اینجا مخالف علامت دلتاست"
"{0} has {1} value(s), and needs {2}":
  "در {0} تعداد {1} مقدار آمده، اما {2} مقدار لازم است"
"{0} is a power with no real value: {1}":
  "در {0} توانی هست که مقدار حقیقی ندارد: {1}"
"{0} is also on line {1}":
  "مقدار {0} در سطر {1} هم آمده است"
"{0} is defined twice":
  "نام {0} دو بار تعریف شده است"
"{0} is defined twice, first on line {1}":
  "نام {0} دو بار تعریف شده است، بار نخست در سطر {1}"
"{0} is empty":
  "در {0} چیزی نیست"
"{0} is not a number":
  "متن {0} عدد نیست"
"{0} is not a number or arithmetic":
  "متن {0} نه عدد است و نه عبارت حسابی"
"{0} is not a shape":
  "متن {0} شکل یک شبکه نیست"
"{0} is not one of our names":
  "نام {0} از نام‌های برنامه نیست"
"{0} is not supported here":
  "اینجا از {0} پشتیبانی نمی‌شود"
"{0} is not the name of a quantity":
  "متن {0} نام هیچ کمیتی نیست"
"{0} is only for writing a gradient":
  "تابع {0} فقط برای نوشتن گرادیان است"
"{0} is too large":
  "عدد {0} بیش از حد بزرگ است"
"{0} is too long for a number":
  "متن {0} برای یک عدد بیش از حد بلند است"
"{0} is used before it is defined":
  "نام {0} پیش از تعریفش به کار رفته است"
"{0} is used in its own line, before it is defined":
  "نام {0} در سطر خودش، پیش از تعریف، به کار رفته است"
"{0} may be a fraction, a date or two measurements":
  "متن {0} ممکن است کسر باشد یا تاریخ یا دو اندازه"
"{0} may be a product, or an answer and then a name":
  "متن {0} ممکن است ضرب باشد، یا یک پاسخ و سپس یک نام"
"{0} may count updates, or stand over a second try":
  "عنوان {0} ممکن است شمارهٔ به‌روزرسانی باشد یا سرِ تلاشی دوباره"
"{0} names nothing: there are no inputs":
  "نام {0} به چیزی اشاره نمی‌کند، چون ورودی‌ای نیست"
"{0} needs {1} rows of {2} numbers":
  "برای {0} تعداد {1} سطر {2} عددی لازم است"
"{0} overflows":
  "حاصل {0} سرریز می‌کند"
"{0} stays as it was given, and keeps that name.":
  "مقدار {0} همان‌گونه که داده شده می‌ماند و نامش عوض نمی‌شود."
"{0} takes ln of a number that is not positive: {1}":
  "در {0} از عددی که مثبت نیست لگاریتم گرفته می‌شود: {1}"
"{0} takes the root of a negative number: {1}":
  "در {0} از عددی منفی جذر گرفته می‌شود: {1}"
"{0} takes {1}, not {2}, operands":
  "تابع {0} تعداد {1} عملوند می‌گیرد، نه {2}"
"{0} works on whole arrays":
  "تابع {0} روی آرایه‌های کامل کار می‌کند"
"{0} {1} does not suit {w2}":
  "گزینهٔ `{0} {1}` با {w2} سازگار نیست"
"{0} {1} is not supported":
  "مقدار {1} برای {0} پشتیبانی نمی‌شود"
"{0}, line {1}: {w2}.":
  "{0}، سطر {1}: {w2}."
"{0}: {w1}":
  "{0}: {w1}"
"{0}: {w1}.":
  "{0}: {w1}."
"{w0} @ {w1} does not fit":
  "ضرب ماتریسی {w0} در {w1} ممکن نیست"
"{w0} and {w1} do not fit element by element":
  "عمل درایه به درایه میان {w0} و {w1} ممکن نیست"
"{w0} cannot slide over {w1}":
  "نمی‌توان {w0} را روی {w1} لغزاند"
"{w0} has no axis {1}":
  "در {w0} محور {1} وجود ندارد"
"{w0} has no entry {1}":
  "در {w0} درایهٔ {1} وجود ندارد"
"{w0} is too large to slide over {w1}":
  "اندازهٔ {w0} برای لغزیدن روی {w1} بیش از حد بزرگ است"
"{w0} must hold keys with values":
  "در {w0} باید کلیدهایی با مقدار بیاید"
"{w0} takes one value, not a list or a mapping":
  "برای {w0} یک مقدار لازم است، نه فهرست یا نگاشت"
"{w0}.":
  "{w0}."
