*s,_,g=input().encode();t=-9
for l in range(27):
 p=[l*v//9%3%2*v for v in b'-59uyE']
 for c in s:
  l=c-(l<2)
  if c>57:f=c%83%9%7;l=1
  for k in l*p[f]*3**f%4*(1,2,4,5,1):p[f-k],c=c,p[f-k]
 t+=p[g*8%37%6]%7
print(t)