-- Operator: settles ambiguous effects by the receiver's log, which is named p_source. For `delivered`, p_lines has the
-- line that shows each key. `resend` and `discard` are for what the log lacks, or has only in a failed line: they
-- need the time that it covers, and pass over what was sent outside it.
-- Returns the effects that it passed over, each with the reason.
create or replace function signalbox.reconcile_effects(
    p_effect_keys text[], p_as text, p_source text, p_note text, p_lines text[] default null,
    p_since timestamptz default null, p_until timestamptz default null, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp set timezone = 'UTC' as $$
#variable_conflict use_column
declare
    v_keys    text[];
    v_outside text[] := '{}';
begin
    perform signalbox.check_resolution(p_as), signalbox.check_note(p_note);
    if coalesce(p_source, '') = '' then
        raise 'the log needs a name' using errcode = 'SB400';
    elsif p_as = 'delivered' and (cardinality(p_lines) is distinct from cardinality(p_effect_keys) or array_position(p_lines, null) > 0) then
        raise 'each effect that the log has needs its line' using errcode = 'SB400';
    elsif p_as <> 'delivered' and (p_since < p_until) is not true then
        raise 'what a log lacks counts only within the time that it covers: give its start and its end' using errcode = 'SB400';
    end if;

    v_keys := signalbox.lock_effects(p_effect_keys, '{ambiguous}');
    if p_as <> 'delivered' then
        v_outside := array(select effect_key from signalbox.ledger_rows f,
                                signalbox.sending_period(f.created_at, f.unclear_since, f.sending_at, f.settled_at) sent
                           where effect_key = any (v_keys) and (sent.first_at < p_since or sent.last_at >= p_until));
        v_keys := array(select unnest(v_keys) except select unnest(v_outside));
    end if;
    perform signalbox.decide(p_by, 'reconcile', p_as, 'log', v_keys, p_note, left(p_source, 400), (
        select jsonb_object_agg(key, case when p_as = 'delivered' then left(line, 1000)
                                          when line <> '' then 'logged only as failed: ' || left(line, 1000)
                                          else format('not in the log, which covers %s to %s', p_since, p_until) end)
        from unnest(p_effect_keys, p_lines) given(key, line) where key is not null));
    return query
    select * from signalbox.passed_over(p_effect_keys, v_keys || v_outside)
    union all
    select unnest(v_outside), 'it was sent outside the time that the log covers';
end
$$;
