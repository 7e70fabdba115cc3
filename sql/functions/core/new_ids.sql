-- p_count version 7 UUIDs that count up from one random start, which is far cheaper than drawing each.
create or replace function signalbox.new_ids(p_at timestamptz, p_count integer) returns uuid[]
language plpgsql volatile as $$
declare
    v_first  text := signalbox.new_id(p_at)::text;
    v_prefix text := left(v_first, 28);
    v_start  bigint := ('x' || right(v_first, 8))::bit(32)::bigint;
begin
    return array(select (v_prefix || lpad(to_hex((v_start + n) % 4294967296), 8, '0'))::uuid
                 from generate_series(1, p_count) n);
end
$$;
