-- Alerts that are resolved, fallbacks, and effects that keep their order among each other.

alter domain signalbox.effect_cause drop constraint effect_cause_is_known;
alter domain signalbox.effect_cause add constraint effect_cause_is_known check (value in (
    'attempt', 'lease', 'forgotten', 'expiry', 'cancel', 'apply', 'restore', 'timeout', 'resolution', 'unmute',
    'mute', 'throttle', 'route', 'caller',
    'operator', 'redeliver', 'reopen', 'replay', 'retry', 'log', 'verify', 'receipt')) not valid;

alter table signalbox.effect_ledger
    -- Of an alert, its fallbacks and its resolutions: the key_hash in signalbox.alerts.
    add column alert_key uuid,
    add column is_resolution boolean not null default false,
    add column fallback_for bigint;

-- An effect does not overtake a pending one of its line, which is its execution's id or its alert's key. `branch` says
-- where it is among parallel steps, which have no order.
alter table signalbox.open_effects add column line uuid, add column branch jsonb, add column is_alert boolean not null default false;
create index effects_in_line on signalbox.open_effects (channel_id, line, effect_id) where line is not null and settled_at is null;
alter table signalbox.order_checks alter column order_key drop not null, add column line uuid;

alter type signalbox.wanted_effect
    add attribute line uuid, add attribute branch jsonb, add attribute alert_key uuid, add attribute is_resolution boolean,
    add attribute fallback_for bigint;
alter type signalbox.effect_change add attribute line uuid;

-- A route's resolved_by. Terms that have been replaced stay for as long as they have alerts.
create table signalbox.alert_terms (
    id         integer generated always as identity primary key,
    is_current boolean not null,
    route      text not null,
    firing_events text[] not null,
    event_name text collate "C" not null,
    key        text not null,
    filter     jsonb not null,
    predicate  jsonpath not null,
    message    text
);

create table signalbox.alerts (
    event_id    uuid not null,
    key_hash    uuid not null,
    seq         bigint not null,
    opened_at   timestamptz not null,
    resolved_by uuid,
    terms_id    integer not null,
    primary key (event_id, terms_id)
);
create index alerts_by_key on signalbox.alerts (key_hash, seq);
create index open_alerts on signalbox.alerts (key_hash, terms_id) where resolved_by is null;
create index throttle_periods_by_send on signalbox.throttle_periods (sent_key);
create index alerts_by_resolution on signalbox.alerts (resolved_by) where resolved_by is not null;

create type signalbox.resolution as (event_id uuid, seq bigint, terms_id integer, key_hash uuid);

-- The effects of open alerts that a mute has discarded, and when to look at each again.
create table signalbox.muted_alerts (
    effect_id  bigint primary key,
    muted_at   timestamptz not null,
    due_at     timestamptz not null,
    channel_id integer not null
);
create index muted_alerts_by_time on signalbox.muted_alerts (due_at);

create table signalbox.route_fallbacks (
    route       text primary key,
    channel_ids integer[] not null,
    patience    interval not null
);

-- The fallback of each effect that is not known to have arrived. It has no due time while the effect is discarded.
create table signalbox.fallbacks (
    effect_id   bigint not null,
    armed_at    timestamptz not null,
    due_at      timestamptz,
    patience    interval not null,
    route       text not null,
    channel_ids integer[] not null,
    -- The effect's status when it fell back.
    fired_as    text,
    primary key (effect_id, route)
);
create index fallbacks_by_time on signalbox.fallbacks (due_at) where due_at is not null;

drop function if exists signalbox.send_contents, signalbox.try_listeners;
