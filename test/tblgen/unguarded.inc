def Included;
