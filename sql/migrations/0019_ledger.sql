-- An effect is a row of effect_ledger, which says what is to be sent, and exactly one row of open_effects or
-- effect_outcomes, which says how it stands.

-- What last moved an effect. The view effect_transitions says which may lead where.
create domain signalbox.effect_cause as text collate "C" constraint effect_cause_is_known check (value in (
    'attempt', 'lease', 'forgotten', 'expiry', 'cancel', 'apply', 'restore',
    'mute', 'throttle', 'route', 'caller',
    'operator', 'redeliver', 'reopen', 'replay', 'retry', 'log', 'verify', 'receipt'));

-- Over half of each page stays free, and a claim changes no indexed column, so it touches no index.
create table signalbox.open_effects (
    effect_id       bigint not null,
    created_at      timestamptz not null,
    due_at          timestamptz not null,
    token           bigint not null default 0,
    lease_until     timestamptz,
    sending_at      timestamptz,
    settled_at      timestamptz,
    -- When the first unclear attempt began that nobody has decided on. A receiver's memory of ids counts from here.
    unclear_since   timestamptz,
    expires_at      timestamptz,
    channel_id      integer not null,
    attempts        integer not null default 0,
    -- The attempts before it last started over. The retry schedule counts from here.
    attempt_base    integer not null default 0,
    -- The channel's settings at the last claim, and those that made its body.
    version_id      integer,
    body_version_id integer,
    ever_unclear    boolean not null default false,
    -- It was delivered once, and is open because it is sent again on purpose.
    has_arrived     boolean not null default false,
    is_large        boolean not null,
    is_call         boolean not null,
    is_digest       boolean not null default false,
    status          text collate "C" not null
        constraint open_status_is_known check (status in ('pending', 'ambiguous', 'failed')),
    -- A worker, once it is due; its turn under its order_key; the end of its digest's window; the digest that it is a
    -- member of; or a decision.
    waits_for       text collate "C" not null
        constraint wait_is_known check (waits_for in ('worker', 'turn', 'window', 'digest', 'decision')),
    cause           signalbox.effect_cause,
    -- The last person or evidence to decide on it.
    actor           text,
    reason          text,
    owner           text,
    order_key       text collate "C",
    constraint owner_has_a_lease check ((owner is null) = (lease_until is null)),
    constraint failed_means_never_unclear check (status <> 'failed' or not ever_unclear)
) with (fillfactor = 45, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 2000,
        vacuum_truncate = off);

-- Its columns mean what they do in open_effects.
create table signalbox.effect_outcomes (
    effect_id     bigint not null,
    created_at    timestamptz not null,
    -- Null if it never came due by itself.
    due_at        timestamptz,
    token         bigint not null default 0,
    sending_at    timestamptz,
    settled_at    timestamptz,
    unclear_since timestamptz,
    expires_at    timestamptz,
    channel_id    integer not null,
    attempts      integer not null default 0,
    ever_unclear  boolean not null default false,
    has_arrived   boolean not null default false,
    status        text collate "C" not null
        constraint outcome_status_is_known check (status in ('delivered', 'discarded', 'duplicate_suppressed')),
    cause         signalbox.effect_cause not null,
    -- The status that `reopen` gives it. Null if there is nothing to undo.
    reopens_as    text,
    actor         text,
    reason        text,
    order_key     text collate "C"
);

-- A digest is sent as the effect of its first event.
create table signalbox.digests (
    effect_id          bigint primary key,
    -- When its first event was emitted.
    opened_at          timestamptz not null,
    -- Of its channel, route, message, `by` and destination.
    key_hash           uuid,
    -- Both count the first event too.
    size               integer not null,
    bytes              integer not null,
    -- The channel's settings under which its events are known to have one destination.
    checked_version_id integer,
    event_names        text[] not null
);
create index digests_by_key on signalbox.digests (key_hash, effect_id);

-- The effects of a digest's other events, which share its fate.
drop index signalbox.digest_members;
create table signalbox.digest_members (
    effect_id bigint primary key,
    digest_id bigint not null
);

-- The effect that a step waits for, with the whole of its last reply or why that cannot be used.
create table signalbox.calls (
    execution_id       uuid not null,
    effect_id          bigint not null constraint effect_is_one_call unique,
    code               integer,
    -- Its execution goes on if it fails, so that is neither an outage nor a problem.
    failure_is_handled boolean not null,
    step               text collate "C" not null,
    -- Set from a retry of its execution until the step is taken again.
    retried_by         text,
    reply              text,
    problem            text,
    primary key (execution_id, step)
);

-- What an effect said in its attempts up to a token, before a replay or a retry gave it today's words.
create table signalbox.former_contents (
    effect_id   bigint not null,
    until_token bigint not null,
    template    text,
    message     text,
    data        jsonb,
    primary key (effect_id, until_token)
);

-- A mute covers the events whose seq lies between these.
alter table signalbox.channel_mutes add column began_seq bigint not null default 0, add column ended_seq bigint;

insert into signalbox.digest_members select id, digest_id from signalbox.effect_ledger where digest_id is not null;
create index members_by_digest on signalbox.digest_members (digest_id, effect_id);
insert into signalbox.digests (effect_id, opened_at, size, bytes, event_names)
select f.id, f.created_at, f.digest_size, f.digest_bytes,
       array(select distinct name from signalbox.event_log
             where id = any (f.event_id || array(select event_id from signalbox.effect_ledger
                                                 join signalbox.digest_members m on m.effect_id = id
                                                 where m.digest_id = f.id)))
from signalbox.effect_ledger f where digest_size is not null;

insert into signalbox.calls (execution_id, step, effect_id, failure_is_handled, code, reply, problem)
select distinct on (f.execution_id, f.step) f.execution_id, f.step, f.id, f.failure_is_handled, r.code, r.reply, r.problem
from signalbox.effect_ledger f left join signalbox.call_replies r on r.effect_id = f.id
where f.is_call order by f.execution_id, f.step, f.id desc;
drop table signalbox.call_replies;

insert into signalbox.former_contents
select a.effect_id, max(a.token), a.template, f.message, f.data
from signalbox.effect_attempts a join signalbox.effect_ledger f on f.id = a.effect_id
where a.template_kept group by a.effect_id, a.template, f.id
on conflict do nothing;
alter table signalbox.effect_attempts drop column template_kept, drop column template;

create temporary view moved_effects as
select f.*, d.was, case when why.cause in ('mute', 'throttle', 'route', 'expiry', 'cancel') then null else f.settled_by end as actor,
       why.cause,
       case when f.status <> 'delivered' or f.reason is not null then exists (
           select from signalbox.effect_decisions where effect_id = f.id and decision = 'redeliver' and was = 'delivered')
       end is true as has_arrived
from signalbox.effect_ledger f
left join lateral (select * from signalbox.effect_decisions
                   where f.settled_by is not null and effect_id = f.id order by id desc limit 1) d on true
cross join lateral (
    select case when f.status = 'duplicate_suppressed' then
                    case when f.replay_id is not null then 'replay' when f.settled_by = 'throttle' then 'throttle'
                         when f.settled_by = 'route ' || f.route then 'route' else 'caller' end
                when f.status = 'discarded' and f.settled_by in ('mute', 'expires', 'cancel')
                     and f.settled_by is distinct from d.decided_by then replace(f.settled_by, 'expires', 'expiry')
                when f.status = 'discarded' or f.status = 'delivered' and f.reason is not null
                     or f.status = 'pending' and f.attempts = f.attempt_base and f.settled_by is not null
                    then coalesce(d.evidence, 'operator')
                when f.status <> 'pending' or f.attempts > 0 then 'attempt' end as cause) why;

insert into signalbox.open_effects
select id, created_at, case when isfinite(due_at) then due_at else created_at end, token, lease_until, sending_at, settled_at,
       unclear_since, expires_at, channel_id, attempts, attempt_base, version_id, body_version_id, ever_unclear, has_arrived,
       digest_size is not null or exists (
           select from (select f.data union all select to_jsonb(f.message)
                        union all select unnest(array[payload, metadata]) from signalbox.event_log where id = f.event_id
                        union all select unnest(array[input, metadata]) from signalbox.execution_log where id = f.execution_id) parts
           where pg_column_size(data) > 2000),
       is_call, digest_size is not null, status,
       case when digest_id is not null then 'digest' when status <> 'pending' then 'decision'
            when not isfinite(due_at) then 'turn' when digest_size is not null and token = 0 then 'window' else 'worker' end,
       cause, actor, reason, owner, order_key
from moved_effects f where channel_id > 0 and status in ('pending', 'ambiguous', 'failed');

do $$
declare
    c_batch constant bigint := 500000;
    v_first bigint := (select min(id) from signalbox.effect_ledger);
    v_last  bigint := (select max(id) from signalbox.effect_ledger);
    v_from  bigint := v_first;
begin
    while v_from <= v_last loop
        insert into signalbox.effect_outcomes
        select id, created_at, nullif(due_at, 'infinity'), token, sending_at, settled_at, unclear_since, expires_at, channel_id,
               attempts, ever_unclear, has_arrived, status, cause,
               case when cause = 'attempt' or status = 'duplicate_suppressed' then null
                    when cause in ('mute', 'expiry', 'cancel') then 'pending'
                    when was = 'failed' or was = 'pending' and unclear_since is null then was else 'ambiguous' end,
               actor, reason, order_key
        from moved_effects
        where id >= v_from and id < v_from + c_batch and status in ('delivered', 'discarded', 'duplicate_suppressed');
        v_from := v_from + c_batch;
        if v_last - v_first > c_batch then
            raise info 'the ledger is % moved%', least(100, 100 * (v_from - v_first) / (v_last - v_first)) || '%',
                case when v_from > v_last then ', and its indexes are being built' else '' end;
        end if;
    end loop;
end
$$;
drop view moved_effects;

-- Users' own views may stand on these, so they cannot be dropped. They are emptied, and loaded again with the others.
do $$
declare
    v_view regclass;
begin
    for v_view in
        select distinct r.ev_class from pg_depend d join pg_rewrite r on r.oid = d.objid
        join pg_class v on v.oid = r.ev_class and v.relnamespace = 'signalbox'::regnamespace
        where d.classid = 'pg_rewrite'::regclass and d.refobjid = 'signalbox.effect_ledger'::regclass
    loop
        execute format('create or replace view %s as select %s', v_view, (
            select string_agg(format('null::%s%s as %I', format_type(atttypid, atttypmod),
                                     ' collate ' || nullif(attcollation, 0)::regcollation::text, attname), ', ' order by attnum)
            from pg_attribute where attrelid = v_view and attnum > 0));
    end loop;
end
$$;

drop function if exists signalbox.count_effects, signalbox.doubt_descendants cascade;
drop function if exists signalbox.start_sends, signalbox.route_targets, signalbox.start_over, signalbox.plan_effects,
    signalbox.queue_planned_effects, signalbox.fill_digests, signalbox.share_fate, signalbox.mute_reason,
    signalbox.queue_step_effect, signalbox.queue_route_effects,
    signalbox.sending_period, signalbox.hold_of_effect;
drop type signalbox.planned_effect;

alter table signalbox.effect_ledger
    drop column due_at, drop column token, drop column lease_until, drop column sending_at, drop column settled_at,
    drop column attempts, drop column attempt_base, drop column ever_unclear, drop column status, drop column owner,
    drop column reason, drop column settled_by, drop column unclear_since, drop column version_id,
    drop column body_version_id, drop column expires_at, drop column order_key, drop column digest_id,
    drop column digest_key, drop column digest_size, drop column digest_bytes, drop column failure_is_handled,
    reset (autovacuum_vacuum_scale_factor);

alter table signalbox.open_effects add primary key (effect_id);
-- The condition keeps it to queries that name a status. Others would read all of it to find one channel's rows.
create index open_effects_by_status on signalbox.open_effects (status, channel_id, effect_id) where status is not null;
create index effects_due on signalbox.open_effects (channel_id, due_at, effect_id) where waits_for = 'worker';
create index open_windows on signalbox.open_effects (due_at) where waits_for = 'window';
create index effects_in_order on signalbox.open_effects (channel_id, order_key, (waits_for = 'turn'), effect_id)
    where order_key is not null;
create index effects_that_expire on signalbox.open_effects (expires_at) where expires_at is not null and settled_at is null;
create index effects_on_trust on signalbox.open_effects (channel_id, unclear_since)
    where unclear_since is not null and settled_at is null;
alter table signalbox.effect_outcomes add primary key (effect_id);
create index outcomes_by_status on signalbox.effect_outcomes (status, channel_id, effect_id);
analyze signalbox.open_effects, signalbox.effect_outcomes;

-- What a route, a step, a replay or a test asks of queue_effects.
create type signalbox.wanted_effect as (
    channel_id integer, effect_key text, event_id uuid, execution_id uuid,
    -- Of a route's: its event's place and time, and its {digest} or {throttle}.
    seq bigint, emitted_at timestamptz, route text, template text, noise jsonb,
    step text, message text, data jsonb, is_call boolean,
    -- Of one that is not to be sent: the effect_cause and the rest of its outcome.
    held_by text, reason text, actor text, original_key text, replay_id uuid);

-- What is asked of move_effects. due_at is for another attempt, and unclear_since for one that may have arrived.
create type signalbox.effect_move as (
    effect_id bigint, status text, cause text, reason text, actor text, due_at timestamptz, unclear_since timestamptz);

-- What has happened to an effect. A new one has no `was`, and one that is removed no status.
create type signalbox.effect_change as (
    effect_id bigint, status text, cause text, reason text, actor text, due_at timestamptz, unclear_since timestamptz,
    was text, channel_id integer, order_key text, is_member boolean);

-- What a worker reports of an attempt, and then what the ledger adds: see settle_effects.
create type signalbox.finished_attempt as (
    id bigint, token bigint, outcome text, code integer, reply text, error text, retry_after_ms bigint, sign text,
    can_probe boolean, body text, whole_reply text, reply_problem text, events_shown integer,
    n bigint, channel_id integer, created_at timestamptz, started_at timestamptz, version_id integer,
    body_version_id integer, is_call boolean, retry_at timestamptz, status text);

-- A key of several placeholders becomes the list of their values, and a long one ends in a hash that FIPS allows.
create function pg_temp.listed_key(p_template text, p_event_id uuid, p_execution_id uuid, p_data jsonb) returns text
language sql as $$
    select case when length(key) > 200 then left(key, 160) || '…' || left(encode(sha256(convert_to(key, 'UTF8')), 'hex'), 32) else key end
    from coalesce((select jsonb_build_object('id', id, 'name', name, 'payload', payload, 'metadata', metadata, 'emitted_at', emitted_at)
                   from signalbox.event_log where id = p_event_id),
                  (select jsonb_build_object('payload', input, 'metadata', metadata)
                   from signalbox.execution_log where id = p_execution_id)) event,
         lateral (select case count(*) when 1 then split_part(p_template, '{{', 1) || min(value) || split_part(p_template, '}}', 2)
                                       else jsonb_agg(value order by n)::text end as key
                  from regexp_matches(p_template, '\{\{([^{}]*)\}\}', 'g') with ordinality m(path, n),
                       jsonb_extract_path_text(jsonb_build_object('event', event, 'data', coalesce(p_data, event -> 'payload')),
                                               variadic string_to_array(btrim(path[1], E' \t'), '.')) value
                  having count(value) > 0) listed
$$;
update signalbox.open_effects o set order_key = pg_temp.listed_key(c.settings ->> 'order_by', f.event_id, f.execution_id, f.data)
from signalbox.channels c, signalbox.effect_ledger f
where (c.settings ->> 'order_by' like '%{{%{{%' or o.order_key ~ '^.{160}…')
  and o.channel_id = c.id and o.order_key is not null and f.id = o.effect_id;
update signalbox.open_effects set waits_for = 'worker' where waits_for = 'turn' and order_key is null;
insert into signalbox.order_checks (channel_id, order_key)
select distinct channel_id, order_key from signalbox.open_effects where waits_for = 'turn';
update signalbox.slots s set key = coalesce(pg_temp.listed_key(t.concurrency_by, x.event_id, x.id, null), '')
from signalbox.tasks t, signalbox.execution_log x
where (t.concurrency_by like '%{{%{{%' or s.key ~ '^.{160}…') and s.task_id = t.id and x.id = s.execution_id;
insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from signalbox.slots where in_line;
drop function pg_temp.listed_key;
