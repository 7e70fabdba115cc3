-- Erases the events that p_roots name, whole or only p_field, with every copy. An event of which something is under way
-- is left as it is, since a reply or a step could bring the data back: it counts as `busy`, and the next call finds it.
create or replace function signalbox.erase_copies(
    p_roots signalbox.erasure[], p_field text, p_by text, out counts signalbox.erasure_count[], out erased uuid[])
language plpgsql volatile as $$
declare
    v_copies   signalbox.descendant[] := signalbox.hold_copies(p_roots);
    v_busy     uuid[];
    v_free     signalbox.descendant[];
    v_erasures signalbox.erasure[];
    v_words    text[];
begin
    v_busy := array(
        select distinct root from unnest(v_copies) d
        where (select owner is not null from signalbox.open_effects where effect_id = d.effect_id)
           -- One that is cancelled can record nothing more.
           or (p_field is not null or not d.is_own) and (select token is not null from signalbox.jobs where execution_id = d.execution_id));
    v_free := array(select d from unnest(v_copies) d where root <> all (v_busy));
    erased := array(select distinct root from unnest(v_free));
    counts := array(select c from signalbox.count_copies(v_free, p_field is null) c)
              || array(select row('busy', null, cardinality(v_busy))::signalbox.erasure_count where v_busy <> '{}');
    -- Also of those that are busy, so that no further send begins.
    perform signalbox.end_erased_work(v_copies, p_by) where p_field is null;

    v_erasures := array(
        with whole as materialized (select * from signalbox.whole_copies(v_free) where p_field is null)
        select row(d.event_id, d.execution_id, d.effect_id,
                   bool_or(coalesce(d.event_id::text, d.execution_id::text, d.effect_id::text)
                           in (select coalesce(event_id::text, execution_id::text, effect_id::text) from whole)),
                   array_agg(distinct word) filter (where word is not null),
                   jsonb_path_query_array(jsonb_agg(distinct r.members) filter (where r.members is not null), '$[*][*]'))::signalbox.erasure
        from unnest(v_free) d join unnest(p_roots) r on r.event_id = d.root left join unnest(r.words) word on true
        group by d.event_id, d.execution_id, d.effect_id);
    v_words := array(select distinct unnest(words) from unnest(p_roots) where event_id = any (erased));

    perform signalbox.erase_from_events(v_erasures, erased, p_field), signalbox.erase_from_executions(v_erasures),
            signalbox.erase_from_effects(v_erasures), signalbox.erase_from_keys(v_erasures, v_words),
            signalbox.erase_from_audit(v_erasures, v_words), signalbox.erase_mentions(signalbox.distinctive(v_words));
end
$$;
