import java.io.*;
import java.util.*;

public class Main {
  public static void main(String[] args) throws Exception {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    int n = Integer.parseInt(br.readLine().trim());
    Map<Integer, Set<Integer>> adj = new TreeMap<>();
    int[] parent = new int[n];
    Arrays.setAll(parent, i -> i);

    class Sets {
      int find(int x) {
        return parent[x] == x ? x : (parent[x] = find(parent[x]));
      }
    }

    Sets sets = new Sets();
    PrintWriter pw = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    for (String line; (line = br.readLine()) != null; ) {
      StringTokenizer st = new StringTokenizer(line);
      int u = Integer.parseInt(st.nextToken()), v = Integer.parseInt(st.nextToken());
      adj.computeIfAbsent(u, k -> new TreeSet<>()).add(v);
      adj.computeIfAbsent(v, k -> new TreeSet<>()).add(u);
      if (sets.find(u) == sets.find(v)) pw.println(u + "-" + v + " closes a cycle");
      else parent[sets.find(u)] = sets.find(v);
    }

    var search = new Object() {
      final BitSet seen = new BitSet();

      List<Integer> dfs(int u, List<Integer> out) {
        seen.set(u);
        out.add(u);
        for (int v : adj.getOrDefault(u, Collections.emptySet()))
          if (!seen.get(v)) dfs(v, out);
        return out;
      }
    };
    for (int u = 0; u < n; u++)
      if (!search.seen.get(u)) pw.println(search.dfs(u, new ArrayList<>()));
    pw.close();
  }
}
