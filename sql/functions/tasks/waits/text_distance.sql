-- How unlike two values look: the characters left once case, punctuation and their common start and end
-- are set aside. "INV 4711" is at 0 from "inv-4711", and "inv-4712" at 1.
create or replace function signalbox.text_distance(p_left text, p_right text) returns integer
language plpgsql immutable as $$
declare
    v_left  text := regexp_replace(lower(left(coalesce(p_left, ''), 100)), '[[:space:][:punct:]]', '', 'g');
    v_right text := regexp_replace(lower(left(coalesce(p_right, ''), 100)), '[[:space:][:punct:]]', '', 'g');
begin
    for side in 1 .. 2 loop
        while v_left <> '' and left(v_left, 1) = left(v_right, 1) loop
            v_left := substr(v_left, 2);
            v_right := substr(v_right, 2);
        end loop;
        v_left := reverse(v_left);
        v_right := reverse(v_right);
    end loop;
    return greatest(length(v_left), length(v_right));
end
$$;
