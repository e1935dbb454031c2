from django import forms


class ExtensionForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=600)


class AdvanceForm(forms.Form):
    leaving = forms.IntegerField(required=False)
    confirmed = forms.BooleanField(required=False)
