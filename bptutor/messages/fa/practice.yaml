worksheet: "{title}: برگهٔ تمرین {variant}"
key: "{title}: پاسخ‌نامهٔ {variant}"
name: "نام:"
task: "هر یک از مقدارهای زیر را حساب کنید و راه‌حل را بنویسید. تعداد رقم‌های اعشار: {digits}"
answers: پاسخ‌ها
