-- Of the routes that want one effect, the first that its throttle lets through sends it, and the others are held back.
-- A throttle's periods go by when the events were emitted. One whose effect has failed or was discarded holds nothing back.
-- On a person's word the first route sends, and the others leave no row. Only the holder of the matcher lock writes periods.
create or replace function signalbox.choose_routes(p_wanted signalbox.wanted_effect[], p_is_persons_word boolean)
returns signalbox.wanted_effect[]
language plpgsql volatile as $$
declare
    v_next    record;
    w         signalbox.wanted_effect;
    v_judged  signalbox.wanted_effect[] := '{}';
    v_period  signalbox.throttle_periods;
    -- Those that begin here, by the number of their key.
    v_periods signalbox.throttle_periods[] := '{}';
    v_key     text;
    v_sender  text;
begin
    for v_next in
        select effect, key, length, dense_rank() over (order by (effect).channel_id, (effect).route collate "C", key collate "C") as key_number,
               (select t from signalbox.throttle_periods t
                where (t.channel_id, t.route, t.key) = ((effect).channel_id, (effect).route, keyed.key)
                  -- Not from a time that has yet to come: the clock has then gone back.
                  and began_at <= signalbox.statement_time() + interval '1 second'
                  and (select status in ('failed', 'discarded') and not has_arrived from signalbox.ledger_rows
                       where effect_key = t.sent_key) is not true) as stored
        from (select e as effect, (e.noise #>> '{throttle,period}')::interval as length,
                     case when e.noise ? 'throttle' and e.held_by is null and not p_is_persons_word
                          then signalbox.filled_key(e.noise #>> '{throttle,by}', signalbox.effect_scope(e.event_id, null, null)) end as key
              from unnest(p_wanted) e
              where (select true from signalbox.effect_ledger where effect_key = e.effect_key) is null offset 0) keyed
        order by (effect).seq, (effect).channel_id, signalbox.route_precedence((effect).noise), (effect).route collate "C"
    loop
        w := v_next.effect;
        v_sender := case when w.effect_key = v_key then v_sender end;
        v_key := w.effect_key;
        v_period := coalesce(v_periods[v_next.key_number], v_next.stored);
        if v_sender is not null then
            continue when p_is_persons_word;
            w.held_by := 'route';
            w.original_key := v_key;
            w.reason := format('the route %s already sends this event to %s', v_sender, (select name from signalbox.channels where id = w.channel_id));
        elsif v_next.key is not null and w.emitted_at > v_period.began_at - v_next.length
              and w.emitted_at < least(v_period.ends_at, v_period.began_at + v_next.length) then
            w.held_by := 'throttle';
            w.original_key := v_period.sent_key;
            w.reason := format('the route %s let one through%s at %s, and holds back the others until %s', w.route,
                               ' for "' || nullif(v_next.key, '') || '"', to_char(v_period.began_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS'),
                               to_char(v_period.ends_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS "UTC"'));
        else
            v_sender := w.route;
            if v_next.key is not null then
                v_periods[v_next.key_number] := row(w.channel_id, w.route, v_next.key, w.emitted_at, w.emitted_at + v_next.length, v_key);
            end if;
        end if;
        v_judged := array_append(v_judged, w);
    end loop;
    perform signalbox.store_throttle_periods(v_periods) where cardinality(v_periods) > 0;

    -- The effect's own key goes to the route that sends it, or else to the first.
    return array(
        select case when place = 1 then e else jsonb_populate_record(e, jsonb_build_object('effect_key', signalbox.key_of_repeat((e).effect_key))) end
        from (select e, n, row_number() over (partition by (e).effect_key collate "C" order by ((e).held_by in ('route', 'throttle')) is true, n) as place
              from (select e, row_number() over () as n from unnest(v_judged) e) numbered) placed
        order by n);
end
$$;
