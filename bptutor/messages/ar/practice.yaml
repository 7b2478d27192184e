worksheet: "{title}: ورقة العمل {variant}"
key: "{title}: الحل النموذجي {variant}"
name: "الاسم:"
task: "احسب كل قيمة مما يلي مبيناً خطوات الحساب. عدد المنازل العشرية المطلوب: {digits}"
answers: الإجابات
