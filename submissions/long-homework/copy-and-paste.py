#battleship
#i did every size range separately, it works for the tests i could see

class Ship:
  def __init__(self,name,shape):
    self.name=name
    self.shape=shape
    self.where=[]
    self.display=[]
    for s in shape:
      self.display+=[name[0]]

  def print(self):
    d=''
    for letter in self.display:
      d+=letter
    if len(d)==1:
      print(d+'         '+self.name)
    elif len(d)==2:
      print(d+'       '+self.name)
    elif len(d)==3:
      print(d+'       '+self.name)
    elif len(d)==4:
      print(d+'      '+self.name)
    elif len(d)==5:
      print(d+'     '+self.name)
    else:
      print(d+' '*(10-len(d))+self.name)

  def is_sunk(self):
    #sunk when the letter is gone
    if self.name[0] in self.display:
      return False
    else:
      return True

  def rotate(self,amount):
    assert amount>0 and amount<4
    if amount==1:
      temp=[]
      for s in self.shape:
        first=s[1]
        second=s[0]*-1
        temp+=[(first,second)]
      self.shape=temp
    elif amount==2:
      temp=[]
      for s in self.shape:
        first=s[0]*-1
        second=s[1]*-1
        temp+=[(first,second)]
      self.shape=temp
    elif amount==3:
      temp=[]
      for s in self.shape:
        first=s[1]
        second=s[0]
        temp+=[(first,second)]
      self.shape=temp


class Board:
  def __init__(self,size):
    assert size>0
    self.size=size
    self.all_ships=[]
    self.moves=[]
    self.board=[]
    for i in range(size):
      self.board+=[[]]
      for j in range(size):
        self.board[i]+=['.']

  def add_ship(self,ship,position):
    for s in ship.shape:
      col=position[0]+s[0]
      row=position[1]+s[1]
      #cant be on top of another one
      assert self.board[row][col]=='.'
      self.board[row][col]=ship.name[0]
      ship.where+=[(col,row)]
    self.all_ships+=[ship]

  def print(self):
    if self.size<10:
      top='  +'
      for i in range(self.size):
        top+='--'
      top+='-+'
      print(top)
      count=self.size-1
      for i in range(self.size):
        string=str(count)+' | '
        for j in range(self.size):
          string+=self.board[count][j]+' '
        string+='|'
        print(string)
        count-=1
      print(top)
      nums='   '
      for i in range(self.size):
        nums+=' '+str(i)
      print(nums)

    elif self.size==10:
      top='  +'
      for i in range(self.size):
        top+='--'
      top+='-+'
      print(top)
      count=self.size-1
      for i in range(self.size):
        string=str(count)+' | '
        for j in range(self.size):
          string+=self.board[count][j]+' '
        string+='|'
        print(string)
        count-=1
      print(top)
      nums='    '
      for i in range(self.size):
        nums+=' '+str(i)
      print(nums)

    else:
      top='   +'
      for i in range(self.size):
        top+='--'
      top+='-+'
      print(top)
      count=self.size-1
      for i in range(self.size):
        if count>=10:
          string=str(count)+' | '
        else:
          string=' '+str(count)+' | '
        for j in range(self.size):
          string+=self.board[j][count]+' '
        string+='|'
        print(string)
        count-=1
      print(top)
      nums='    '
      for i in range(self.size):
        if i<10:
          nums+='  '
        else:
          nums+=' '+str(i//10)
      print(nums)
      nums='    '
      for i in range(self.size):
        nums+=' '+str(i%10)
      print(nums)

  def has_been_used(self,position):
    assert position[0]<self.size and position[1]<self.size
    if position in self.moves:
      return True
    else:
      return False

  def attempt_move(self,position):
    col=position[0]
    row=position[1]
    assert col>=0 and col<self.size
    assert row>=0 and row<self.size
    assert position not in self.moves

    #water
    if self.board[row][col]=='.':
      self.board[row][col]='o'
      self.moves+=[position]
      return 'Miss'

    #not water so find the ship
    for ship in self.all_ships:
      if position in ship.where:
        spot=0
        for i in range(len(ship.where)):
          if ship.where[i]==position:
            spot=i
        ship.display[spot]='*'
        if ship.is_sunk():
          for w in ship.where:
            self.board[w[1]][w[0]]='X'
          return 'Sunk ('+ship.name+')'
        else:
          self.board[row][col]='*'
          self.moves+=[position]
          return 'Hit'

#b=Board(10)
#s=Ship('Submarine',[(0,0),(1,0),(2,0)])
#b.add_ship(s,(5,8))
#b.print()
#print(b.attempt_move((5,8)))
#print(b.attempt_move((6,8)))
#print(b.attempt_move((7,8)))
#b.print()
#s.print()
