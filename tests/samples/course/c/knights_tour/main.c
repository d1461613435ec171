// knight's tour on a small board - stops the program at the first tour found
#include <stdio.h>
#include <stdlib.h>

#define H 3
#define W 4
#define FOR(i,n) for(int i=0;i<(n);i++)
#define BOOL int
#define TRUE 1
#define FALSE 0

struct square { signed char r, c; };

int board[H][W];
long tried;
const struct square jump[8]={{1,2},{2,1},{2,-1},{1,-2},{-1,-2},{-2,-1},{-2,1},{-1,2}};

BOOL vacant(struct square s){
   if(s.r<0||s.r>=H||s.c<0||s.c>=W) return FALSE;
   return board[s.r][s.c]==0 ? TRUE : FALSE;
}

void tour(struct square at,int move){
   tried++;
   board[at.r][at.c]=move;
   if(move==H*W){
      FOR(r,H){
         FOR(c,W) printf("%3d",board[r][c]);
         printf("\n");
      }
      printf("%ld squares tried\n",tried);
      exit(0);
   }
   FOR(k,8){
      struct square to={at.r+jump[k].r,at.c+jump[k].c};
      if(vacant(to)) tour(to,move+1);
   }
   board[at.r][at.c]=0;
}

int main(){
   for(int c=1;c<W;c++){
      tour((struct square){0,c},1);
      printf("no tour from column %d\n",c);
   }
   return 1;
}
