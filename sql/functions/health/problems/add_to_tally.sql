-- Counts occurrences of a problem that has no rows of its own. No operator's action locks a tally, so workers never wait here.
create or replace function signalbox.add_to_tally(
    p_kind text, p_subject text, p_cause text, p_count bigint, p_first_at timestamptz, p_last_at timestamptz, p_sample uuid default null)
returns void
language sql volatile as $$
    insert into signalbox.tallies as t
    select id, coalesce((select up_to from signalbox.acknowledgements where problem_id = id), 0) + 1,
           p_kind, p_subject, p_cause, p_count, p_first_at, p_last_at, p_sample
    from signalbox.key_hash(concat_ws(' ', p_kind, p_subject, p_cause)) id
    on conflict (problem_id, round) do update
    set count = t.count + p_count, first_at = least(t.first_at, p_first_at), last_at = greatest(t.last_at, p_last_at), sample = p_sample
$$;
